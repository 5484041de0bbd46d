//! The small benches pass, and the script that measures them cannot be fooled.

use crate::support::{Project, Run, repository};

fn mutations(project: &Project, arguments: &str) -> Run {
    let mut command = std::process::Command::new("python3");
    command.args(["-B", "-m", "scripts.mutations", "--cache", "cache"]).args(arguments.split_whitespace());
    Run::of(command.env("PYTHONPATH", repository()).current_dir(project.path("")))
}

/// Measures a bench of the credit counter, with these equivalents.
fn measure(bench_body: &str, equivalents: &str) -> Run {
    let project = Project::new("");
    project.write("table.toml", "[own]\nbench = 'own_tb.v'\nmodules = 'credit_counter'");
    project.write("own_tb.v", format!("module own_tb; nocgen_credit_counter u (); initial {bench_body} endmodule"));
    project.write("equivalents.toml", equivalents);
    mutations(&project, "--table table.toml --equivalents equivalents.toml --module credit_counter --each 3")
}

const CHECKS_NOTHING: &str = "$display(\"PASS\");";

#[test]
fn every_module_has_a_test_and_every_small_bench_passes() {
    mutations(&Project::new(""), "--unmutated benches").exits(0, "tests pass without a mutation");
}

#[test]
fn a_bench_that_checks_nothing_leaves_survivors_and_a_real_one_does_not() {
    measure(CHECKS_NOTHING, "")
        .exits(1, "SURVIVED templates/rtl/credit_counter.v")
        .exits(1, "3 mutants, 0 equivalent; caught 0 of the other 3");
    mutations(&Project::new(""), "--module credit_counter --each 3").exits(0, "(100.0%)");
}

#[test]
fn a_bench_that_always_fails_catches_nothing() {
    measure("$display(\"FAIL\");", "").exits(2, "own fails without a mutation");
}

#[test]
fn a_stale_or_false_claim_of_equivalence_is_an_error() {
    let claim = |old: &str, new: &str| {
        format!("[[mutant]]\nmodule = 'credit_counter'\nold = '{old}'\nnew = '{new}'\nreason = '-'\nproved_for = ['']")
    };
    measure(CHECKS_NOTHING, &claim("assign gone = 0;", "assign gone = 1;")).exits(2, "a stale equivalent");
    let wrong_level = claim("assign room_o = g_level[1].free;", "assign room_o = g_level[2].free;");
    measure(CHECKS_NOTHING, &wrong_level).exits(2, "is not proved equivalent");
}

#[test]
fn the_draw_follows_the_seed_and_not_the_lines_numbers() {
    let program = "from scripts.mutations.draw import candidates\n\
                   text = open('templates/rtl/fifo.v').read()\n\
                   draw = lambda text, seed: [mutant.new for mutant in candidates('fifo', text, seed)][:8]\n\
                   print(draw(text, 1) == draw('// A new line.\\n' + text, 1), draw(text, 1) == draw(text, 2))";
    let mut command = std::process::Command::new("python3");
    Run::of(command.args(["-B", "-c", program]).current_dir(repository())).exits(0, "True False");
}
