//! The `damier` program.

fn main() -> std::process::ExitCode {
    damier::run_command_line()
}
