//! The `nocgen` command.

fn main() -> std::process::ExitCode {
    nocgen::run_command_line()
}
