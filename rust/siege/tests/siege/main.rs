mod balance;
mod bot;
mod combat;
mod run;
mod save;
