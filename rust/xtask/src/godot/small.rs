//! Builds small export templates from Debian testing's source, for `cargo xtask try` on a machine
//! without the official ones. Like many a 2D game's own, they have no 3D, XR, physics or navigation.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::apt::{self, Apt};
use crate::workspace::{Workspace, cached, copy_folder, files_under, step};
use crate::{conda, tools};

const OPTIONS: &str = "lto=none debug_symbols=no scu_build=yes builtin_certs=no \
    disable_3d=yes disable_xr=yes disable_physics_2d=yes disable_navigation_2d=yes \
    disable_path_overrides=no modules_enabled_by_default=no";
const MODULES: &str = "gdscript freetype text_server_fb svg webp regex noise multiplayer";

/// The libraries that Debian cuts out of Godot's source and has as packages: the package, its folder
/// under `thirdparty`, how many folders deep its files lie, and which are wanted.
const FROM_DEBIAN: [(&str, &str, u8, &[&str]); 5] = [
    ("zlib", "zlib", 1, &[]),
    ("libzstd", "zstd", 2, &["*/lib/*"]),
    ("brotli", "brotli", 2, &["*/c/*"]),
    ("libwebp", "libwebp", 1, &[]),
    ("mbedtls", "mbedtls", 1, &["*/include/*", "*/library/*"]),
];
/// Two crates carry the rest, at versions that fit.
const CRATES: &str = "[workspace]\n[package]\nname = \"sources\"\nedition = \"2024\"\n\
    [lib]\npath = \"none.rs\"\n[dependencies]\nfreetype-sys = \"=0.23.0\"\npcre2-sys = \"=0.2.10\"\n";
/// The parts of Mbed TLS that the engine's core calls.
const CRYPTO: &str = "AES_C BASE64_C CTR_DRBG_C ENTROPY_C MD_C MD5_C PLATFORM_C SHA1_C SHA256_C \
    CIPHER_MODE_CBC CIPHER_MODE_CFB NO_DEFAULT_ENTROPY_SOURCES";

#[derive(Clone, Copy)]
pub enum SmallTemplate {
    Web,
    WebWithThreads,
    /// A debug template with no ENet or WebSocket.
    Windows,
}

impl SmallTemplate {
    /// Its name in the cache, the options of its own, and how the file that SCons writes ends.
    fn recipe(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Web => (
                "web",
                "platform=web target=template_release optimize=size dlink_enabled=yes threads=no \
                module_websocket_enabled=yes",
                ".dlink.zip",
            ),
            Self::WebWithThreads => (
                "web-threads",
                "platform=web target=template_release optimize=none dlink_enabled=yes threads=yes \
                module_websocket_enabled=yes",
                ".dlink.zip",
            ),
            Self::Windows => (
                "windows",
                "platform=windows target=template_debug optimize=none arch=x86_64 use_mingw=yes \
                d3d12=no vulkan=no sdl=no accesskit=no builtin_pcre2_with_jit=no",
                "x86_64.exe",
            ),
        }
    }

    /// The template's file. The first call takes a quarter of an hour on two cores.
    pub fn get(self, workspace: &Workspace) -> Result<PathBuf> {
        let (name, own_options, ending) = self.recipe();
        let file = format!("template{ending}");
        let folder = cached(&format!("template-{name}"), |folder| {
            let shell = &workspace.shell;
            let scons = conda::emscripten(shell)?.join("bin/scons");
            match self {
                Self::Windows => tools::system_packages(shell, &["g++-mingw-w64-x86-64-posix"])?,
                _ => conda::use_emscripten(shell)?,
            }
            // It lies outside `folder`, so that a build that is interrupted goes on from there.
            let source = source(workspace)?;
            let tree = source.with_file_name(name);
            cmd!(shell, "cp -auT {source} {tree}").quiet().run()?;

            step(&format!("Building a small template in {}", tree.display()));
            let jobs = format!("-j{}", std::thread::available_parallelism()?);
            let modules = MODULES
                .split(' ')
                .map(|m| format!("module_{m}_enabled=yes"));
            let options = OPTIONS.split(' ').chain(own_options.split(' '));
            let build = cmd!(
                shell,
                "{scons} -s -C {tree} {jobs} {options...} {modules...}"
            );
            build.quiet().run().context("the template did not build")?;
            let built = find(files_under(&tree.join("bin"))?, ending)?;
            fs::rename(built, folder.join(&file))?;
            Ok(fs::remove_dir_all(tree)?)
        })?;
        Ok(folder.join(file))
    }
}

/// Godot's source, with the libraries that Debian leaves out put back.
fn source(workspace: &Workspace) -> Result<PathBuf> {
    let folder = cached("godot-source", |folder| {
        step("Fetching Godot's source from Debian testing");
        let (shell, godot) = (&workspace.shell, folder.join("godot"));
        tools::system_packages(shell, &["dpkg-dev", "bzip2", "xz-utils"])?;
        let apt = Apt::sources(shell, apt::TESTING)?;
        let description = find(apt.source("godot")?, ".dsc")?;
        let unpack = cmd!(shell, "dpkg-source -q --no-check -x {description} {godot}");
        unpack.quiet().run()?;

        let bundled = godot.join("thirdparty");
        for (package, name, depth, wanted) in FROM_DEBIAN {
            let archive = find(apt.source(package)?, ".orig.tar.")?;
            let (place, depth) = (shell.create_dir(bundled.join(name))?, depth.to_string());
            let unpack = cmd!(
                shell,
                "tar xf {archive} -C {place} --strip-components={depth} --wildcards {wanted...}"
            );
            unpack.quiet().run()?;
        }
        add_from_crates(workspace, &bundled)?;
        add_glue(shell, &bundled)
    })?;
    Ok(folder.join("godot"))
}

fn add_from_crates(workspace: &Workspace, bundled: &Path) -> Result<()> {
    let scratch = workspace.shell.create_temp_dir()?;
    let (manifest, crates) = (scratch.path().join("Cargo.toml"), scratch.path().join("v"));
    fs::write(&manifest, CRATES)?;
    let vendor = ["vendor", "-q", "--respect-source-config", "--manifest-path"];
    let vendor = workspace.cargo().args(vendor).args([&manifest, &crates]);
    vendor.ignore_stdout().run()?;
    for (from, to) in [
        ("freetype-sys/freetype2", "freetype"),
        ("freetype-sys/libpng", "libpng"),
        ("pcre2-sys/upstream", "pcre2"),
        ("pcre2-sys/upstream/include", "pcre2/src"),
    ] {
        copy_folder(&crates.join(from), &bundled.join(to))?;
    }
    Ok(())
}

/// The files that Godot's own copies of the libraries have, and these lack.
fn add_glue(shell: &Shell, bundled: &Path) -> Result<()> {
    let crypto = CRYPTO.split(' ').map(|c| format!("#define MBEDTLS_{c}\n"));
    let crypto = "#pragma once\n#include <limits.h>\n".to_owned() + &String::from_iter(crypto);
    let png = fs::read_to_string(bundled.join("libpng/scripts/pnglibconf.h.prebuilt"))?;
    for (file, text) in [
        ("libpng/pnglibconf.h", png.as_str()),
        // These two came with PCRE2 10.47.
        ("pcre2/src/pcre2_compile_cgroup.c", ""),
        ("pcre2/src/pcre2_match_next.c", ""),
        ("certs/ca-bundle.crt", ""),
        ("mbedtls/include/godot_core_mbedtls_config.h", &crypto),
        (
            "mbedtls/library/godot_core_mbedtls_platform.c",
            "#include \"platform_util.c\"\n#include \"platform.c\"\n",
        ),
    ] {
        shell.write_file(bundled.join(file), text)?;
    }
    Ok(())
}

/// The file with `part` in its name, passing over signatures.
fn find(files: Vec<PathBuf>, part: &str) -> Result<PathBuf> {
    let fits = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.contains(part) && !name.ends_with(".asc")
    };
    let found = files.into_iter().find(fits);
    found.with_context(|| format!("no file has {part} in its name"))
}
