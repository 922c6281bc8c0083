//! A limit on what a sheet grows into. Two bytes of text can become a value of some hundreds.

/// The most values that a sheet's cards may hold beside their own fields.
const MAX_VALUES: usize = 1_000_000;
/// An object takes as much memory as this many values, on top of what it holds.
const OBJECT: usize = 4;
/// Every card has its own copy of a property's name, and this many bytes of it count as a value.
const NAME_BYTES: usize = 64;

const TOO_MANY_VALUES: &str = "the sheet has more than the limit of 1,000,000 values in its \
                               properties and lists";

/// Counts the values of one sheet, before they are made.
#[derive(Default)]
pub(crate) struct Room {
    taken: usize,
}

impl Room {
    pub fn take(&mut self, values: usize) -> Result<(), String> {
        self.taken = self.taken.saturating_add(values);
        match self.is_full() {
            true => Err(TOO_MANY_VALUES.into()),
            false => Ok(()),
        }
    }

    pub fn take_property(&mut self, name: &str) -> Result<(), String> {
        self.take(1 + name.len() / NAME_BYTES)
    }

    /// Takes room for the lists and objects in a JSON text, but for the `outer` levels of them.
    pub fn take_nested(&mut self, json: &str, outer: usize) -> Result<(), String> {
        let (mut depth, mut values, mut in_string) = (0_usize, 0, false);
        let mut bytes = json.bytes();
        while let Some(byte) = bytes.next() {
            let weight = match byte {
                b'"' => {
                    in_string = !in_string;
                    continue;
                }
                b'\\' if in_string => {
                    bytes.next();
                    continue;
                }
                _ if in_string => continue,
                b'{' => 1 + OBJECT,
                b'[' | b',' => 1,
                b'}' | b']' => {
                    depth = depth.saturating_sub(1);
                    continue;
                }
                _ => continue,
            };
            depth += usize::from(byte != b',');
            if depth > outer {
                values += weight;
            }
        }
        self.take(values)
    }

    pub fn is_full(&self) -> bool {
        self.taken > MAX_VALUES
    }
}
