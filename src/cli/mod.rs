//! The command line: parses arguments, runs a command, and prints its outcome.

mod arguments;
mod collective_commands;
mod design_commands;
mod examples;
mod explore_arguments;
mod explore_commands;
mod fit_commands;
mod jobs;
mod model_commands;
mod offered;
mod power_commands;
mod progress;
mod report_commands;
mod report_power;
mod run_files;
mod setup_commands;
mod sim_arguments;
mod sim_commands;
mod sweep_commands;

use std::io::Write;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use clap::FromArgMatches;
use serde_json::json;

use crate::error::{Error, Result};
use crate::report::Report;
use arguments::{Cli, Command};

/// What a command found. A design can fail a check and still have figures to show.
#[derive(Debug, Default)]
struct Outcome {
    report: Report,
    failure: Option<Error>,
}

impl From<Report> for Outcome {
    fn from(report: Report) -> Self {
        Self { report, failure: None }
    }
}

/// Runs `nocgen` with the arguments of this process, and gives its exit status.
pub fn run_command_line() -> ExitCode {
    #[cfg(unix)]
    crate::cleanup::watch_signals();
    let (as_json, outcome) = match examples::command().try_get_matches().and_then(|found| Cli::from_arg_matches(&found))
    {
        Ok(cli) => (cli.shared.json, run(cli)),
        Err(error) if error.use_stderr() => {
            let text = error.render().to_string().trim_end().to_owned();
            (std::env::args_os().any(|word| word == "--json"), Err(Error::rendered(crate::ErrorKind::Usage, text)))
        }
        Err(help) => return help.print().map_or(ExitCode::from(3), |()| ExitCode::SUCCESS),
    };
    let Outcome { mut report, mut failure } =
        outcome.unwrap_or_else(|error| Outcome { failure: Some(error), ..Outcome::default() });
    if let Some(error) = &failure {
        report.json["error"] = json!(error.to_string());
    }
    let warnings = std::mem::take(&mut *WARNINGS.lock().unwrap_or_else(PoisonError::into_inner));
    if !warnings.is_empty() {
        report.json["warnings"] = json!(warnings);
    }
    let text = if as_json { format!("{:#}\n", report.json) } else { report.text };
    let mut stdout = std::io::stdout();
    if let Err(cause) = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
        && cause.kind() != std::io::ErrorKind::BrokenPipe
    {
        failure.get_or_insert(Error::tool(format!("cannot write to standard output: {cause}")));
    }
    failure.map_or(ExitCode::SUCCESS, |error| {
        note(&error);
        ExitCode::from(error.kind().exit_status())
    })
}

fn run(cli: Cli) -> Result<Outcome> {
    let shared = &cli.shared;
    if cli.command.is_some() && (cli.generate.out.is_some() || cli.generate.router_only) {
        return Err(Error::usage("--out and --router-only go after the name of the command"));
    }
    match cli.command.unwrap_or(Command::Generate(cli.generate)) {
        Command::Generate(arguments) => design_commands::generate(shared, arguments),
        Command::Check(arguments) => design_commands::check(shared, arguments),
        Command::Test(arguments) => design_commands::test(shared, arguments),
        Command::Synth(arguments) => design_commands::synth(shared, arguments),
        Command::Power(arguments) => power_commands::power(shared, arguments),
        Command::Prove(arguments) => report_commands::prove_and_remember(shared, arguments),
        Command::Sim(arguments) => sim_commands::sim(shared, arguments),
        Command::Sweep(arguments) => sweep_commands::sweep(shared, arguments),
        Command::Collective(arguments) => collective_commands::collective(shared, arguments),
        Command::Workload(arguments) => collective_commands::workload(shared, arguments),
        Command::Report(arguments) => report_commands::report(shared, arguments),
        Command::Explore(arguments) => explore_commands::explore(shared, arguments),
        Command::Fit(arguments) => fit_commands::fit(shared, arguments),
        Command::Model(arguments) => model_commands::model(shared, arguments),
        Command::Job { order } => shared.refuse_design().and_then(|()| jobs::serve(&order)),
        Command::Doctor => shared.refuse_design().map(|()| setup_commands::doctor()),
        Command::Completions { shell } => shared.refuse_design().map(|()| setup_commands::completions(shell)),
        Command::Init { file, axi } => shared.refuse_design().and_then(|()| setup_commands::init(file, axi)),
        Command::Schema => shared.refuse_design().map(|()| setup_commands::schema()),
    }
}

/// Progress and diagnostics. A closed standard error is no reason to stop.
fn note(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// Every warning that has been shown, for the JSON.
static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Shows each warning once, however many designs or curves repeat it.
fn warn(warnings: &[String]) {
    let mut shown = WARNINGS.lock().unwrap_or_else(PoisonError::into_inner);
    for warning in warnings {
        if !shown.contains(warning) {
            note(format_args!("warning: {warning}"));
            shown.push(warning.clone());
        }
    }
}
