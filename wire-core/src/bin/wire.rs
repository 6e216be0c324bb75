//! The `wire` program. Its code is in the library, where it can see a schema's private model.

fn main() -> std::process::ExitCode {
    wire_core::__tools::main()
}
