//! The examples at the end of each command's `--help`.

use clap::CommandFactory;

use super::arguments::Cli;

const FIRST_STEPS: &str = "\
Examples:
  nocgen init noc.toml
  nocgen --config noc.toml
  nocgen report --config noc.toml

`nocgen COMMAND --help` has examples of each command.";

/// For each command, the arguments of its examples.
const EXAMPLES: &[(&str, &[&str])] = &[
    ("generate", &["-c noc.toml --out rtl", "-c noc.toml --set router.vcs=4 --router-only"]),
    ("check", &["-c noc.toml", "-c noc.toml --set routing.algorithm=odd-even --out drawings"]),
    ("test", &["-c noc.toml", "-c noc.toml --simulator icarus --seed 7"]),
    ("synth", &["-c noc.toml --target xc7", "-c noc.toml --scope router --liberty cells.lib"]),
    (
        "power",
        &[
            "-c noc.toml --set clocks.clk=500MHz --liberty cells.lib --traffic uniform --rate 0.2 --tile-mm 1.5",
            "-c soc.toml --liberty cells.lib --flows",
        ],
    ),
    ("prove", &["-c noc.toml", "-c noc.toml --rtl rtl_out/noc --timeout 600"]),
    (
        "sim",
        &[
            "-c noc.toml --traffic uniform --rate 0.3",
            "-c noc.toml --trace trace.csv --packets times.csv --wave run.vcd",
        ],
    ),
    (
        "sweep",
        &[
            "-c noc.toml --traffic uniform,transpose --set router.vcs=2,4    # four curves",
            "-c mesh.toml -c torus.toml --launcher \"srun --ntasks=1 --exact\"",
        ],
    ),
    (
        "explore",
        &[
            "-c noc.toml --vary router.vcs=1,2,4 --vary router.buffer_depth=4,8 --min-throughput 0.5",
            "-c noc.toml --vary \"topology={kind=torus,size=4x4},{kind=ring,size=16}\" --matrix flows.csv",
            "-c noc.toml --vary link.data_width=64,128 --collective all-reduce --bytes 64KiB --max-cycles 12000",
            "-c mesh.toml -c torus.toml --vary router.vcs=2,4 --launcher \"srun --ntasks=1 --exact\"",
        ],
    ),
    (
        "collective",
        &["-c noc.toml --op all-reduce --bytes 64KiB", "-c noc.toml --op all-reduce --bytes 64..64KiB    # a sweep"],
    ),
    ("workload", &["transformer.toml -c noc.toml"]),
    (
        "report",
        &[
            "-c noc.toml --out datasheet",
            "-c noc.toml --matrix flows.csv --target xc7",
            "-c noc.toml --skip latency,area",
        ],
    ),
    ("fit", &["-c needs.toml --out fitted", "-c needs.toml --set topology.size=4x4    # only place the endpoints"]),
    ("model", &["-c noc.toml --out model", "-c noc.toml --set name=memory    # memory_model_create, and so on"]),
    ("init", &["noc.toml", "--axi soc.toml"]),
    ("schema", &["> nocgen.schema.json"]),
    ("doctor", &["--json"]),
    ("completions", &["bash > ~/.local/share/bash-completion/completions/nocgen", "zsh > ~/.zfunc/_nocgen"]),
];

/// The whole command line, with the examples.
pub fn command() -> clap::Command {
    EXAMPLES.iter().fold(Cli::command().after_help(FIRST_STEPS), |command, (name, examples)| {
        let lines: String = examples.iter().map(|arguments| format!("\n  nocgen {name} {arguments}")).collect();
        command.mut_subcommand(name, |subcommand| {
            let remark = subcommand.get_after_help().map_or(String::new(), |remark| format!("{remark}\n\n"));
            subcommand.after_help(format!("{remark}Examples:{lines}"))
        })
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_command_has_examples_that_parse() {
        let command = super::command();
        for shown in command.get_subcommands().filter(|subcommand| !subcommand.is_hide_set()).chain([&command]) {
            let help = shown.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<_> = help.lines().filter(|line| line.starts_with("  nocgen ")).collect();
            assert!(!examples.is_empty(), "{} has no example", shown.get_name());
            for example in examples {
                let words = shlex::split(example).unwrap().into_iter().take_while(|word| word != ">");
                super::command().try_get_matches_from(words).unwrap_or_else(|error| panic!("{example}: {error}"));
            }
        }
    }
}
