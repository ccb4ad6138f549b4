//! Compiles Luau's C++.

#![allow(unsafe_code)]

use std::env;

fn main() {
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        let flags = env::var("LUAU_CXXFLAGS").unwrap_or_default() + " -DNDEBUG";
        // SAFETY: no other thread has started. The builder takes flags in no other way.
        unsafe { env::set_var("LUAU_CXXFLAGS", flags) };
    }
    let luau = luau0_src::Build::new().enable_codegen(true).build();
    println!("cargo:rustc-link-search=native={}", luau.lib_dir().display());
    for library in luau.libs() {
        // Whole, because mlua may come after it on the linker's command line.
        println!("cargo:rustc-link-lib=static:+whole-archive={library}");
    }
}
