//! Writes the header of the C library. It fails if that changed the file, which is how CI notices.

use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../c");
    let config = cbindgen::Config::from_file(library.join("cbindgen.toml"))?;
    let header =
        cbindgen::Builder::new().with_config(config).with_src(library.join("src/lib.rs")).generate()?;
    if header.write_to_file(library.join("include/ca2rve.h")) {
        return Err("bindings/c/include/ca2rve.h was out of date, and has been written anew".into());
    }
    Ok(())
}
