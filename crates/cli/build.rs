//! A PC may lack the Visual C++ runtime, and Tauri links it statically into its own program only.

fn main() {
    static_vcruntime::metabuild();
}
