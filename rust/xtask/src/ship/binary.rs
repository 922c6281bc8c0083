//! Looks inside a built library.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use object::{File, Object, ObjectSection};

/// Ubuntu 22.04's.
const OLDEST_GLIBC: (u32, u32) = (2, 35);

pub struct Binary {
    name: String,
    bytes: Vec<u8>,
}

impl Binary {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let name = path.file_name().unwrap_or_default().display().to_string();
        Ok(Self { name, bytes })
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn holds(&self, text: &str) -> bool {
        let mut windows = self.bytes.windows(text.len());
        windows.any(|window| window == text.as_bytes())
    }

    pub fn is_stripped(&self) -> Result<bool> {
        let file = self.parse()?;
        Ok(!file.has_debug_symbols() && file.section_by_name(".symtab").is_none())
    }

    /// The newest version of glibc that a Linux library asks for.
    pub fn glibc(&self) -> Result<(u32, u32)> {
        let file = self.parse()?;
        let names = file.section_by_name(".dynstr");
        let names = names.context("this is no Linux library")?.data()?;
        let versions = names.split(|&byte| byte == 0).filter_map(|name| {
            let version = str::from_utf8(name).ok()?.strip_prefix("GLIBC_")?;
            let mut numbers = version.split('.').map(str::parse);
            Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
        });
        versions.max().context("the library names no glibc")
    }

    pub fn check_glibc(&self) -> Result<()> {
        let needed = self.glibc()?;
        let [needed_text, oldest] = [needed, OLDEST_GLIBC].map(|(a, b)| format!("{a}.{b}"));
        ensure!(
            needed <= OLDEST_GLIBC,
            "{} needs glibc {needed_text}, so it will not load with {oldest}; build it on an older system",
            self.name
        );
        Ok(())
    }

    fn parse(&self) -> Result<File<'_>> {
        File::parse(&*self.bytes).with_context(|| format!("{} is no library", self.name))
    }
}

#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests {
    use super::*;

    #[test]
    fn another_program_has_a_glibc_and_symbols() {
        let binary = Binary::read(&std::env::current_exe().unwrap()).unwrap();
        assert!(binary.glibc().unwrap() > (2, 10));
        assert!(!binary.is_stripped().unwrap());
    }
}
