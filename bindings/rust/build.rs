//! Links the static library, so that programs need no search path for it at run time.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

fn main() {
    let mut query = Command::new("pkg-config");
    query.args(["--libs", "--static", "prinax"]).env("PKG_CONFIG_ALLOW_SYSTEM_LIBS", "1");
    if env::var_os("CARGO_FEATURE_INSTALLED").is_some() {
        println!("cargo:rerun-if-env-changed=PKG_CONFIG_PATH");
        let flags = words(&run(&mut query));
        if let Some(folder) = flags.iter().find_map(|flag| flag.strip_prefix("-L")) {
            println!("cargo:rerun-if-changed={folder}/libprinax.a");
        }
        link(&flags);
    } else {
        query.env("PKG_CONFIG_PATH", install_bundled().join("lib/pkgconfig"));
        link(&words(&run(&mut query)));
    }
}

/// Returns the prefix. The library is optimised whatever Cargo's profile is.
fn install_bundled() -> PathBuf {
    for input in ["CMakeLists.txt", "cmake", "include", "lib"] {
        println!("cargo:rerun-if-changed={input}");
    }
    let prefix = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let jobs = env::var("NUM_JOBS").expect("Cargo sets NUM_JOBS");
    let build = prefix.join("build");
    run(Command::new("cmake").args(["-S", ".", "-B"]).arg(&build).args([
        "-DCMAKE_BUILD_TYPE=Release",
        "-DCMAKE_INSTALL_LIBDIR=lib",
        "-DPRINAX_BUILD_EXAMPLES=OFF",
        "-DPRINAX_BUILD_MPI=OFF",
        "-DPRINAX_BUILD_COMMAND=OFF",
    ]));
    run(Command::new("cmake").arg("--build").arg(&build).args(["--parallel", &jobs]));
    run(Command::new("cmake").arg("--install").arg(&build).arg("--prefix").arg(&prefix));
    prefix
}

/// Passes linker flags on in the forms that reach a dependent crate.
fn link(flags: &[String]) {
    for flag in flags {
        let path = Path::new(flag);
        if let Some(folder) = flag.strip_prefix("-L") {
            println!("cargo:rustc-link-search=native={folder}");
        } else if flag == "-lprinax" {
            println!("cargo:rustc-link-lib=static=prinax");
        } else if let Some(name) = flag.strip_prefix("-l") {
            println!("cargo:rustc-link-lib={name}");
        } else if let (true, Some(folder), Some(file)) =
            (path.is_absolute(), path.parent(), path.file_name())
        {
            let file = file.to_string_lossy();
            if let Some(name) = file.strip_prefix("lib").and_then(|n| n.strip_suffix(".a")) {
                println!("cargo:rustc-link-search=native={}", folder.display());
                println!("cargo:rustc-link-lib=static:-bundle={name}");
            }
        }
    }
}

/// Splits pkg-config's output, in which a backslash escapes the next byte.
fn words(output: &[u8]) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = Vec::new();
    let mut bytes = output.iter().copied();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => word.extend(bytes.next()),
            b' ' | b'\n' => words.push(String::from_utf8_lossy(&std::mem::take(&mut word)).into()),
            _ => word.push(byte),
        }
    }
    words
}

fn run(command: &mut Command) -> Vec<u8> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let log = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{command:?} failed\n{log}");
    output.stdout
}
