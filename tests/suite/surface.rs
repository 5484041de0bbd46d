//! What users build on, as lines of text: ports, register maps, JSON fields, flags and keys.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::Value as Json;

pub type Facts = BTreeSet<String>;

/// A module's ports. Those that differ only in their first number share a line: `input 64 s_axis_n#_tdata 0-15`.
pub fn ports(module: &str, verilog: &str) -> Facts {
    let header = verilog.split_once("\nmodule ").unwrap().1.split_once("\n);").unwrap().0;
    let mut numbers = BTreeMap::<_, BTreeSet<usize>>::new();
    for line in header.lines().map(str::trim).filter(|line| line.starts_with("input ") || line.starts_with("output ")) {
        let words: Vec<_> =
            line.split("//").next().unwrap().split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let highest =
            line.split_once('[').map_or(0, |(_, range)| range.split(':').next().unwrap().trim().parse().unwrap());
        let name = words[words.len() - 1];
        let start = name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len());
        let end = name[start..].find(|c: char| !c.is_ascii_digit()).map_or(name.len(), |length| start + length);
        let pattern = if start == end { name.to_owned() } else { format!("{}#{}", &name[..start], &name[end..]) };
        numbers
            .entry((words[0], highest + 1usize, pattern))
            .or_default()
            .extend(name[start..end].parse::<usize>().ok());
    }
    assert!(!numbers.is_empty(), "{module} has no ports");
    let line = |((direction, width, pattern), numbers): (_, BTreeSet<_>)| {
        let numbers = Vec::from_iter(numbers);
        let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| format!(" {}-{}", run[0], run[run.len() - 1]));
        format!("{module} {direction} {width} {pattern}{}", runs.collect::<String>())
    };
    numbers.into_iter().map(line).collect()
}

/// The ports of a generated folder's top modules, and the definitions in its C headers.
pub fn hardware(folder: &Path) -> Facts {
    let read = |path: &str| std::fs::read_to_string(folder.join(path)).unwrap();
    let manifest: Json = serde_json::from_str(&read("manifest.json")).unwrap();
    let top = manifest["top"].as_str().unwrap();
    let mut facts = Facts::new();
    for path in manifest["files"].as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap()) {
        let is_die =
            |module: &str| module.strip_prefix(&format!("{top}_die")).is_some_and(|id| id.parse::<u32>().is_ok());
        match path.strip_prefix("rtl/").and_then(|name| name.strip_suffix(".v")) {
            Some(module) if module == top || module.ends_with("_axis") || is_die(module) => {
                facts.extend(ports(module, &read(path)))
            }
            None if path.ends_with(".h") => {
                facts.extend(read(path).lines().filter(|line| line.starts_with("#define")).map(String::from))
            }
            _ => {}
        }
    }
    facts
}

/// The path and type of each field that has a value. The items of a list share a path.
pub fn fields(path: &str, json: &Json) -> Facts {
    let kind = match json {
        Json::Null => return Facts::new(),
        Json::Object(members) => {
            return members.iter().flat_map(|(name, value)| fields(&format!("{path}.{name}"), value)).collect();
        }
        Json::Array(items) => return items.iter().flat_map(|item| fields(&format!("{path}[]"), item)).collect(),
        Json::Bool(_) => "boolean",
        Json::Number(_) => "number",
        Json::String(_) => "string",
    };
    Facts::from([format!("{path} {kind}")])
}

/// Each flag that a command's help lists.
pub fn flags(help: &str) -> Facts {
    let listed = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
    let flags = listed.flat_map(|line| {
        line.split([' ', ',']).filter(|word| !word.is_empty()).take_while(|word| word.starts_with('-'))
    });
    flags.filter(|flag| *flag != "-").map(String::from).collect()
}

/// Each key of a JSON Schema, with its default and each of its choices.
pub fn keys(path: &str, schema: &Json) -> Facts {
    let members = schema["properties"].as_object().or(schema["items"]["properties"].as_object());
    if let Some(members) = members {
        return members.iter().flat_map(|(name, member)| keys(&format!("{path}.{name}"), member)).collect();
    }
    let choices = schema["enum"].as_array().into_iter().flatten().map(|choice| format!("{path} may be {choice}"));
    let default = schema.get("default").map(|value| format!("{path} defaults to {value}"));
    choices.chain(default).chain([path.to_owned()]).collect()
}
