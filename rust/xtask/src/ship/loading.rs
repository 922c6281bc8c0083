//! Checks what each system's loader would refuse a library for.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use object::read::elf::{Dyn, ElfFile, FileHeader, ProgramHeader};
use object::read::macho::{FatArch, LoadCommandVariant, MachOFatFile32, MachOFile64};
use object::{Architecture, Endianness, File, Object, ObjectSection, ObjectSegment, elf, macho};

use super::{Library, Platform, apple};

const ENTRY_SYMBOL: &str = "baize_init";
/// The largest page of a phone or a Mac.
const PAGE: u64 = 16_384;
const ANDROID_LIBRARIES: [&str; 4] = ["libc.so", "libdl.so", "liblog.so", "libm.so"];
const APPLE_LIBRARIES: [&str; 2] = ["/usr/lib/libSystem.B.dylib", "/usr/lib/libiconv.2.dylib"];
/// Windows also has every library whose name begins with `api-ms-win-`.
const WINDOWS_LIBRARIES: [&str; 8] = [
    "advapi32.dll",
    "bcrypt.dll",
    "bcryptprimitives.dll",
    "kernel32.dll",
    "msvcrt.dll",
    "ntdll.dll",
    "userenv.dll",
    "ws2_32.dll",
];

/// `place` is where the addon has it. Returns a line for each of the library's targets.
pub fn check(library: Library, bytes: &[u8], place: &Path) -> Result<Vec<String>> {
    let platform = library.platform();
    if platform == Platform::Web {
        return Ok(vec!["a side module".to_owned()]);
    }
    let mut slices = vec![bytes];
    if platform == Platform::Macos {
        let universal = MachOFatFile32::parse(bytes).context("it is not universal")?;
        let arches = universal.arches().iter();
        slices = Result::from_iter(arches.map(|arch| arch.data(bytes)))?;
    }
    let files: Vec<_> = Result::from_iter(slices.into_iter().map(File::parse))?;
    let check_one = |target: &&str| {
        let file = files.iter().find(|file| is_for(file, target));
        let file = file.with_context(|| format!("it has no code for {target}"))?;
        check_entry_symbol(file)?;
        match (platform, file) {
            (Platform::Android, File::Elf32(file)) => check_android(file),
            (Platform::Android, File::Elf64(file)) => check_android(file),
            (Platform::Macos | Platform::Ios, File::MachO64(file)) => {
                check_apple(file, platform, place)
            }
            (Platform::Windows, File::Pe64(_)) => check_windows(file),
            (Platform::Linux, File::Elf64(file)) => Ok(needs(&needed_by(file)?)),
            _ => bail!("it is not in the format of {platform}"),
        }
    };
    library.targets.iter().map(check_one).collect()
}

fn is_for(file: &File, target: &str) -> bool {
    target.starts_with(match file.architecture() {
        Architecture::Aarch64 => "aarch64",
        Architecture::Arm => "armv7",
        Architecture::X86_64 => "x86_64",
        _ => return false,
    })
}

fn check_entry_symbol(file: &File) -> Result<()> {
    // Apple's symbols start with an underscore.
    let is_entry = |name: &[u8]| name.strip_prefix(b"_").unwrap_or(name) == ENTRY_SYMBOL.as_bytes();
    let found = file.exports()?.iter().any(|it| is_entry(it.name()));
    ensure!(found, "it does not export {ENTRY_SYMBOL}");
    Ok(())
}

fn needs(libraries: &BTreeSet<String>) -> String {
    let names = libraries.iter().filter_map(|path| path.rsplit('/').next());
    format!("needs {}", Vec::from_iter(names).join(", "))
}

fn check_needs(libraries: &BTreeSet<String>, is_there: impl Fn(&str) -> bool) -> Result<String> {
    match libraries.iter().find(|name| !is_there(name)) {
        Some(name) => bail!("it needs {name}, which is no part of the system"),
        None => Ok(needs(libraries)),
    }
}

fn needed_by<Header: FileHeader>(file: &ElfFile<Header>) -> Result<BTreeSet<String>> {
    let (endian, sections) = (file.endian(), file.elf_section_table());
    let dynamic = sections.dynamic(endian, file.data())?;
    let (entries, names) = dynamic.context("it is not a shared library")?;
    let names = sections.strings(endian, file.data(), names)?;
    let is_need = |entry: &&Header::Dyn| entry.tag32(endian) == Some(elf::DT_NEEDED);
    let name = |entry: &Header::Dyn| Ok(str::from_utf8(entry.string(endian, names)?)?.to_owned());
    entries.iter().filter(is_need).map(name).collect()
}

/// The linker has refused any function that the oldest Android lacks.
fn check_android<Header: FileHeader>(file: &ElfFile<Header>) -> Result<String> {
    let endian = file.endian();
    let mut loaded = file.elf_program_headers().iter();
    let is_loose = loaded
        .any(|part| part.p_type(endian) == elf::PT_LOAD && part.p_align(endian).into() < PAGE);
    ensure!(!is_loose, "it is not aligned to 16 KB pages");
    // The NDK notes the API level after a header of twelve bytes and the word `Android`.
    if let Some(note) = file.section_by_name(".note.android.ident") {
        let level = note.data()?.get(20).copied().map(u32::from);
        let oldest = super::android::MINIMUM_SDK;
        ensure!(level == Some(oldest), "it is not built for API {oldest}");
    }
    let needs = check_needs(&needed_by(file)?, |name| ANDROID_LIBRARIES.contains(&name))?;
    Ok(format!("16 KB pages; {needs}"))
}

fn check_apple(file: &MachOFile64<Endianness>, platform: Platform, place: &Path) -> Result<String> {
    let endian = file.endian();
    let (mut libraries, mut id, mut oldest) = (BTreeSet::new(), "", None);
    let mut commands = file.macho_load_commands()?;
    while let Some(command) = commands.next()? {
        let text = |name| anyhow::Ok(str::from_utf8(command.string(endian, name)?)?);
        match command.variant()? {
            LoadCommandVariant::Dylib(it) => _ = libraries.insert(text(it.dylib.name)?.to_owned()),
            LoadCommandVariant::IdDylib(it) => id = text(it.dylib.name)?,
            LoadCommandVariant::BuildVersion(it) => {
                let version = it.minos.get(endian);
                let version = format!("{}.{}", version >> 16, version >> 8 & 0xff);
                oldest = Some((it.platform.get(endian), version));
            }
            LoadCommandVariant::Symtab(it) => ensure!(
                it.stroff.get(endian) % 8 == 0,
                "its symbols' names are misaligned, as rustc's stripping leaves them"
            ),
            _ => {}
        }
    }
    let (system, version) = match platform {
        Platform::Ios => (macho::PLATFORM_IOS, apple::OLDEST_IOS),
        _ => (macho::PLATFORM_MACOS, apple::OLDEST_MACOS),
    };
    let is_old_enough = oldest == Some((system, version.to_owned()));
    ensure!(is_old_enough, "it is not built for {platform} {version}");
    ensure!(id == apple::install_name(place), "it calls itself {id}");
    let page = match file.architecture() {
        Architecture::Aarch64 => PAGE,
        _ => 4096,
    };
    let (is_aligned, kilobytes) = (
        file.segments().all(|it| it.address() % page == 0),
        page / 1024,
    );
    ensure!(is_aligned, "it is not aligned to {kilobytes} KB pages");
    let needs = check_needs(&libraries, |name| APPLE_LIBRARIES.contains(&name))?;
    Ok(format!(
        "{platform} {version}; {kilobytes} KB pages; {needs}"
    ))
}

fn check_windows(file: &File) -> Result<String> {
    let imports = file.imports()?;
    let names = imports.iter().map(|it| it.library().to_ascii_lowercase());
    let names = names.map(|name| String::from_utf8_lossy(&name).into_owned());
    let names = names.filter(|name| !name.starts_with("api-ms-win-"));
    check_needs(&names.collect(), |name| WINDOWS_LIBRARIES.contains(&name))
}

#[cfg(all(test, target_os = "linux", target_arch = "x86_64"))]
mod tests {
    use xshell::{Shell, cmd};

    use super::*;

    /// Checks a library that is made of one function, as if it were the one for `key`.
    fn checked(key: &str, function: &str, flags: &str) -> String {
        let (shell, folder) = (Shell::new().unwrap(), crate::workspace::scratch());
        let (place, flags) = (folder.path().join("a.so"), flags.split_whitespace());
        let link = cmd!(shell, "cc -shared -nostdlib -xc - -o {place} {flags...}");
        link.stdin(format!("void {function}(void) {{}}"))
            .run()
            .unwrap();
        let bytes = shell.read_binary_file(&place).unwrap();
        let lines = check(Library::with_key(key).unwrap(), &bytes, &place);
        lines.map_or_else(|error| error.to_string(), |lines| lines.concat())
    }

    #[test]
    fn each_fault_of_an_android_library_is_named() {
        let aligned = "-Wl,-zmax-page-size=16384";
        let with_glibc = format!("{aligned} -Wl,--no-as-needed -lc");
        for (key, function, flags, said) in [
            (
                "android.x86_64",
                ENTRY_SYMBOL,
                aligned,
                "16 KB pages; needs",
            ),
            ("android.x86_64", "other", aligned, "it does not export"),
            ("android.x86_64", ENTRY_SYMBOL, "", "it is not aligned"),
            (
                "android.x86_64",
                ENTRY_SYMBOL,
                &with_glibc,
                "it needs libc.so.6",
            ),
            ("android.arm64", ENTRY_SYMBOL, aligned, "it has no code for"),
            (
                "windows.x86_64",
                ENTRY_SYMBOL,
                "",
                "it is not in the format",
            ),
            ("macos", ENTRY_SYMBOL, "", "it is not universal"),
        ] {
            let found = checked(key, function, flags);
            assert!(found.starts_with(said), "{found}");
        }
    }
}
