//! `ca2rve-glue MODULE.wasm FOLDER` does what `wasm-bindgen --target web` does, and needs no installing.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: ca2rve-glue MODULE.wasm FOLDER".into());
    };
    let mut glue = Bindgen::new();
    glue.input_path(module).out_name("ca2rve").web(true)?.typescript(true).omit_default_module_path(false);
    glue.remove_name_section(true).remove_producers_section(true);
    Ok(glue.generate(folder)?)
}
