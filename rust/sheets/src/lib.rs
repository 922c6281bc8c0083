//! Card sheets read from CSV, TSV and JSON.
