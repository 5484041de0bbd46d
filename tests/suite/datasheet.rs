//! `report`: what the datasheet holds, and how it behaves in a browser.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use serde_json::{Value as Json, json};

use crate::explore::TINY;
use crate::support::{Project, Run, number, repository};

const BROWSER_FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                             --disable-component-update --disable-sync --window-size=1100,900 --user-data-dir=profile --dump-dom";

/// Opens `out/report.html` in Chromium, runs the body of a function in it, and gives what that returns.
fn in_browser(project: &Project, body: &str) -> Json {
    let probe = format!(
        "<script>const all = s => [...document.querySelectorAll(s)], one = s => document.querySelector(s);\
         const found = (() => {{ try {{ {body} }} catch (error) {{ return String(error) }} }})();\
         document.body.textContent = 'FOUND' + JSON.stringify(found) + 'FOUND'</script>"
    );
    project.write("probed.html", project.read("out/report.html") + &probe);
    // Chromium does not start as root with its sandbox.
    let as_root = (project.path("probed.html").metadata().unwrap().uid() == 0).then_some("--no-sandbox");
    let page = project
        .tool("", "chromium", BROWSER_FLAGS.split_whitespace().chain(as_root).chain(["probed.html"]))
        .ok()
        .stdout;
    let found = page.split("FOUND").nth(1).unwrap().replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    serde_json::from_str(&found).unwrap()
}

/// Every example design, in `configs` and the folders directly below it.
pub fn designs() -> Vec<PathBuf> {
    let entries = |folder: &PathBuf| {
        folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect::<Vec<_>>()
    };
    let top = entries(&repository().join("configs"));
    let mut paths = [top.iter().flat_map(entries).collect(), top].concat();
    paths.retain(|path| path.extension() == Some("toml".as_ref()));
    paths.sort();
    assert!(paths.len() > 40);
    paths
}

fn missing(report: &Json) -> Vec<&str> {
    report["missing"].as_array().unwrap().iter().map(|entry| entry["section"].as_str().unwrap()).collect()
}

#[test]
fn the_page_stands_alone_keeps_names_as_text_and_its_load_selector_works() {
    let hostile = "<img src=x onerror=alert(1)>\"&";
    let project = Project::new(&format!("{TINY}; # </pre></script>{hostile}"));
    project.write(hostile, "source,destination,rate\n0,1,1\n");
    let report = |out: &str| {
        let arguments =
            format!("report -c noc.toml --json --seed 77 --cycles 2000 --out {out} --traffic uniform --matrix");
        Run::of(project.command(&arguments).arg(hostile)).ok().json()
    };
    assert_eq!(report("out")["files"], json!(["report.html"]));
    report("again");
    assert!(project.read("out/report.html") == project.read("again/report.html"));

    let found = in_browser(
        &project,
        "const load = one('#load'), link = one('#heat [data-link=\"0\"]');
         const choose = index => { load.selectedIndex = index; load.dispatchEvent(new Event('change')); return [getComputedStyle(link.lastChild).fill, link.textContent] };
         return {
           outside: all('[src], link, img, [href]:not([href^=\"#\"])').length + performance.getEntriesByType('resource').length,
           drawn: all('section').filter(s => s.querySelector('svg')?.getBoundingClientRect().height > 40).map(s => s.id),
           idle: choose(0), busy: choose(load.length - 1), choice: load.value,
           legend: all('#latency svg text').map(t => t.textContent), text: document.body.innerText,
         }",
    );
    assert_eq!(
        (&found["outside"], &found["drawn"]),
        (&json!(0), &json!(["topology", "router", "flit", "latency", "heat", "area"]))
    );
    assert_eq!(found["idle"], json!(["rgb(226, 226, 216)", "r0 east -> r1: 0%"]));
    let busy = found["busy"][1].as_str().unwrap().trim_start_matches("r0 east -> r1: ").trim_end_matches('%');
    assert!(busy.parse::<u32>().unwrap() > 90 && found["busy"][0] != found["idle"][0], "{}", found["busy"]);
    assert!(
        found["choice"].as_str().unwrap().starts_with(hostile)
            && found["legend"].as_array().unwrap().contains(&json!(hostile))
    );
    let saturation = format!("{:.3}", number(&project.json("sweep --seed 77 --cycles 2000"), "/saturation"));
    let text = found["text"].as_str().unwrap();
    let config = format!("</pre></script>{hostile}");
    for words in [
        &config,
        &saturation,
        "s_axis_tdata\tinput\t16",
        "a sink accepts each beat",
        "seed\n77",
        "Yosys 0.",
        "Verilator 5",
    ] {
        assert!(text.contains(words), "no {words:?} in {text}");
    }
}

#[test]
fn without_tools_a_32x32_mesh_says_what_is_missing_and_stays_readable() {
    let project = Project::new("size = [32, 32]");
    let run = Run::of(project.command("report -c noc.toml --json --out out").env("PATH", ""))
        .exits(0, "`yosys` is not on PATH");
    assert_eq!(missing(&run.json()), ["latency", "heat", "area", "proofs"]);
    let found = in_browser(
        &project,
        "const width = s => one(s).getBoundingClientRect().width;
         const smallest = () => Math.min(...all('svg text').map(t => t.getBoundingClientRect().height).filter(h => h > 0));
         const fitted = { router: width('#topology circle'), text: smallest(), page: document.body.scrollHeight };
         one('#topology input').click();
         return { fitted, number: width('#topology circle + text'), spill: document.documentElement.scrollWidth - innerWidth, area: one('#area').innerText }",
    );
    assert!(number(&found, "/fitted/router") > 10.0 && number(&found, "/fitted/text") > 11.0, "{found}");
    assert!(
        number(&found, "/fitted/page") < 6000.0 && number(&found, "/number") > 5.0 && number(&found, "/spill") <= 0.0,
        "{found}"
    );
    assert!(found["area"].as_str().unwrap().contains("yosys is missing"));
}

#[test]
fn proofs_appear_once_they_have_been_run_on_the_same_rtl() {
    let project = Project::new("size = [1]; [link]; data_width = 1; [router]; vcs = 1; buffer_depth = 1");
    let nocgen = |arguments: &str| {
        Run::of(
            project.command(&format!("{arguments} -c noc.toml --json")).env("NOCGEN_CACHE_DIR", project.path("cache")),
        )
        .ok()
        .json()
    };
    let report = "report --skip latency,area --out out";
    assert!(missing(&nocgen(report)).contains(&"proofs"));
    let properties = nocgen("prove --timeout 1")["properties"].as_array().unwrap().len();
    assert!(!missing(&nocgen(report)).contains(&"proofs"));
    assert!(project.read("out/report.html").contains(&format!(" of {properties} properties are proved")));
    assert!(missing(&nocgen(&format!("{report} --set router.buffer_depth=2"))).contains(&"proofs"));
}

#[test]
fn a_design_that_can_deadlock_is_refused_or_says_so() {
    let project = Project::new("kind = 'ring'; size = 6; [router]; vcs = 1");
    project.nocgen("report --skip area --target xc7 --set router.vcs=2").exits(2, "--skip area leaves out");
    project.nocgen("report --skip latency,area").exits(1, "can deadlock");
    project.nocgen("report --skip latency,area --allow-deadlock --out out").ok();
    assert!(project.read("out/report.html").contains("<p class=\"bad\">Verdict: FAILED"));
}

#[test]
fn a_memory_mapped_design_shows_its_map_and_its_interfaces() {
    let project = Project::new("");
    let config = repository().join("configs/axi/soc12x4.toml");
    Run::of(project.command("report --skip latency,area --out out --config").arg(config)).ok();
    let page = project.read("out/report.html");
    for words in [
        "<td>0xb0000000</td><td>0xbfffffff</td><td>256 MiB</td><td>ram3</td>",
        "m_axi_ram2_*, m_axi_ram3_*",
        "<td>awlen</td><td>input</td>",
        " of the widest network, AW, with",
        "<td>a write response</td>",
    ] {
        assert!(page.contains(words), "{words}");
    }
    for network in ["ar", "aw", "r", "b"] {
        assert!(page.contains(&format!("<h3>The {} network</h3>", network.to_uppercase())), "{network}");
        assert!(page.contains(&format!("<tr><td>{network}_")), "no tile of {network}");
    }
}

#[test]
fn the_router_is_drawn_with_the_parts_that_its_kind_has() {
    let project = Project::new("size = [3, 3]");
    let parts = ["VC", "allocator", "credit", "FIFOs of 2 flits", "weighted round-robin", "registers"];
    for (settings, has) in [
        ("vc", [true, true, true, false, false, false]),
        ("elastic", [false, false, false, true, true, false]),
        ("elastic --set router.pipeline=two-cycle", [false, false, false, true, true, true]),
    ] {
        project.nocgen(&format!("report --skip latency,area --out out --set router.kind={settings}")).ok();
        let page = project.read("out/report.html");
        let section = page.split("<section").find(|section| section.starts_with(" id=\"router\"")).unwrap();
        assert_eq!(parts.map(|part| section.contains(part)), has, "{settings}");
    }
}

#[test]
fn every_example_has_a_datasheet_with_its_ports_and_its_whole_flit() {
    let project = Project::new("");
    for path in &designs() {
        Run::of(project.command("report --skip latency,area --out out --config").arg(path).env("PATH", "")).ok();
        let page = project.read("out/report.html");
        assert!(page.contains("<td>rst_n</td><td>input</td>"), "{path:?}");
        let lowest = page.lines().find(|line| line.starts_with("<tr><td>data</td>")).unwrap();
        assert!(lowest.contains(":0]") || lowest.contains("[0]"), "{path:?}: {lowest}");
        for picture in page.split("<svg").skip(1) {
            roxmltree::Document::parse(&format!("<svg{}</svg>", picture.split("</svg>").next().unwrap())).unwrap();
        }
    }
}
