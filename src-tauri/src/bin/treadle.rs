fn main() -> std::process::ExitCode {
    treadle_cli::main()
}
