use super::*;
use crate::test_support::topology;

fn read(text: &str) -> Result<(Trace, String), String> {
    let sheet = Sheet::new("t.csv".into(), text.into());
    let trace = Trace::read(&sheet, &topology("size = [2]")).map_err(|error| error.to_string())?;
    Ok((trace, sheet.take_warnings().join("\n")))
}

/// A trace of packets with these ids, and then one that has this cell as its list. Gives the places that it waits for.
fn awaited(delimiter: &str, ids: &[&str], list: &str) -> Result<Vec<usize>, String> {
    let row = |id: &str, list: &str| ["0", "0", "1", "4", id, list].join(delimiter) + "\n";
    let header = ["cycle", "source", "destination", "flits", "id", "Waits-For"].join(delimiter);
    let rows: String = ids.iter().map(|id| row(id, "")).collect();
    let (trace, warnings) = read(&format!("{header}\n{rows}{}", row("last", list)))?;
    let waits = trace.waits.unwrap();
    let awaited: Vec<_> = (0..ids.len()).filter(|&place| waits.followers[place] == [ids.len()]).collect();
    assert_eq!((waits.counts[ids.len()], warnings.as_str()), (awaited.len(), ""));
    Ok(awaited)
}

#[test]
fn a_trace_is_in_cycles_and_flits() {
    let read = |header: &str| {
        let (trace, warnings) = read(&format!("{header}\n7,0,1,4\n"))?;
        assert_eq!((trace.last_cycle, trace.packets[0].packet.flits), (7, 4));
        Ok::<_, String>(warnings)
    };
    assert_eq!(read("time (cycles),src,dst,size [flits]"), Ok(String::new()));
    assert!(read("time,src,dst,flits").unwrap().contains("\"time\" has no unit, and is read as cycles"));
    assert!(read("cycle,src,dst,size").unwrap().contains("\"size\" has no unit, and is read as flits"));
    assert!(read("time (ns),src,dst,flits").unwrap_err().contains("the unit \"ns\" cannot be converted"));
    assert!(read("cycle,src,dst,size (bytes)").unwrap_err().contains("give the figures in flits"));
}

#[test]
fn a_list_reads_alike_in_each_form() {
    for (delimiter, ids, list, places) in [
        (",", ["a", "b", "c"], "a+c", &[0, 2][..]),
        (",", ["a", "b", "c"], "c a  a", &[0, 2]),
        (",", ["a", "b", "c"], "a;c", &[0, 2]),
        (",", ["a", "b", "c"], "\"['a', 'c']\"", &[0, 2]),
        (",", ["a", "", "-"], "[]", &[]),
        (",", ["a", "b", "c"], "-", &[]),
        (",", ["1", "2", "3"], "\"1,3\"", &[0, 2]),
        (",", ["1", "2", "003"], "3.0", &[2]),
        (",", ["1.0", "2.0", "3.0"], "01 3", &[0, 2]),
        (",", ["1", "2", "\"1,200\""], "1200", &[2]),
        (",", ["1", "1.1", "1.10"], "1.10", &[2]),
        (",", ["1", "200", "1200"], "1+200", &[0, 1]),
        (",", ["1", "200", "3"], "1 200", &[0, 1]),
        (";", ["1", "2", "1200"], "1.200", &[2]),
        (";", ["1", "2", "3"], "1, 3", &[0, 2]),
        (";", ["1", "2", "3"], "\"1;3\"", &[0, 2]),
        (";", ["1", "2", "3"], "3,00", &[2]),
        (" ", ["rd:0/a", "é", "x-1"], "rd:0/a+é+x-1", &[0, 1, 2]),
    ] {
        assert_eq!(awaited(delimiter, &ids, list).as_deref(), Ok(places), "{ids:?} {list}");
    }
}

#[test]
fn a_wrong_or_ambiguous_list_is_refused() {
    for (delimiter, ids, list, message) in [
        (",", ["a", "b", "c"], "a+B", "line 5: it waits for \"B\", and no packet has that id"),
        (",", ["a", "b", "c"], "a+last", "line 5: the packet \"last\" waits for itself"),
        (",", ["a", "b", "a"], "", "line 4: the packet on line 2 also has the id \"a\""),
        (",", ["7", "b", "007"], "", "line 4: the packet on line 2 also has the id"),
        (",", ["a", "b c", "d"], "", "line 3: the id \"b c\" must be"),
        (",", ["a", "=b", "d"], "", "line 3: the id \"=b\" must be"),
        (",", ["a", "b", "c"], "a,b", "line 5: it has more cells"),
        (",", ["1", "200", "1200"], "1 200", "could be a list or the packet 1200"),
        (",", ["1", "200", "1200"], "\"1,200\"", "could be a list or the packet 1200"),
        (";", ["0", "1", "3"], "3,0", "could be a list or the packet 3"),
        (";", ["1", "2", "20"], "1,2", "could be a list or a number with a decimal comma"),
        (",", ["1", "2", "3"], "1.2", "it waits for \"1.2\""),
        (",", ["1", "2", "3"], "1-3", "it waits for \"1-3\""),
    ] {
        let read = awaited(delimiter, &ids, list);
        assert!(read.as_ref().is_err_and(|error| error.contains(message)), "{ids:?} {list}: {read:?}");
    }
}

#[test]
fn waits_that_cannot_be_met_are_refused() {
    for (more, rows, message) in [
        (
            "id,waits_for",
            &["x,b", "a,b", "b,c", "c,a"][..],
            "line 3: these packets each wait for the next, so none can start: \"a\", \"b\", \"c\", and \"a\" again",
        ),
        ("waits_for", &["1"], "has no column \"id\""),
        ("id,waits_for,", &["a,,", "b,,", "c,a,b"], "line 4: the list in waits_for runs on"),
        ("id,waits_for,note", &["a,,", "b,,", "c,a,b,"], "line 4: the list in waits_for runs on"),
    ] {
        let rows: String = rows.iter().map(|row| format!("0,0,1,4,{row}\n")).collect();
        let error = read(&format!("cycle,source,destination,flits,{more}\n{rows}")).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn without_waits_for_other_columns_are_still_ignored() {
    let (trace, warnings) = read("id,cycle,source,destination,flits,depends\n1,0,0,1,4,9\n1,0,0,1,4,\n").unwrap();
    assert!(trace.waits.is_none() && trace.packets.len() == 2);
    assert!(warnings.contains("ignored: \"id\", \"depends\"") && warnings.contains("name it waits_for"), "{warnings}");
}
