use super::*;

/// Each row's count and weight, and the warnings.
fn read(text: &str) -> Result<(Vec<(u64, f64)>, String), String> {
    let sheet = Sheet::new("t.csv".into(), text::tidy(text));
    let rows = sheet.table([&["count"], &["weight", "rate", "load"]], 2).and_then(|table| {
        let [count, weight] = table.places;
        let pair = |row: Row| Ok((row.whole(count, "count", 0..=9999)?, row.number(weight, "weight")?));
        table.rows().map(|row| row.and_then(pair)).collect()
    });
    Ok((rows.map_err(|error| error.to_string())?, sheet.take_warnings().join("\n")))
}

#[test]
fn reads_what_spreadsheets_save() {
    for text in [
        "count,weight\n1200,0.25\n3,1\n",
        "\u{feff}My traffic, March\r\n\r\nRate (flits);COUNT\r\n0,25;1.200\r\n;\r\n1;3\r\n",
        "sep=;\ncount;weight;\n1200;25%;\n3,0;1,0;\n",
        "\"count\",\"weight\"\n\"1,200\",\"0,25\"\ncount,weight\n3.0,1e0",
        "```csv\ncount,weight\n-,(flits/cycle)\n1200,0.25\n3,1\n```\n",
        "1200\t.25\n# a remark\n3\t1\n",
        "weight (%)  count\n0.25  1200\n1      3\n",
        "# made by NumPy\n# weight,count\n0.25,1200\n1,3\n",
        "# weight count\n0.25,1200\n# weight count\n1,3\n",
        "# columns: weight, count\n0.25,1200\n1,3\n",
        "# columns: weight count\n0.25 1200\n1 3\n",
        "# weight count\n0.25 1200\n1 3\n",
        "# weight,count\ncount,weight\n1200,0.25\n3,1\n",
        "count\tweight\n1 200\t0.250\n3\t1.000\n",
        "count\tweight\n1200\t0,250\n3\t1,000\n",
    ] {
        assert_eq!(read(text), Ok((vec![(1200, 0.25), (3, 1.0)], String::new())), "{text:?}");
    }
}

#[test]
fn names_what_it_leaves_out() {
    for (text, warning) in [
        (
            "id,count,weight,depends\n0,3,1,\n",
            "line 1: only count, weight are read, so these are ignored: \"id\", \"depends\"",
        ),
        ("count,rate,weight\n3,9,1\n", "ignored: \"rate\""),
        ("count,weight,note\n3,1,\"two\nlines, \"\"quoted\"\"\"\n", "ignored: \"note\""),
        ("count,weight,note\n3,1,\"a\n4,1,b\"\n", "line 2: a quoted cell runs on"),
        ("count,weight,\n3,1,5\n", "line 2: column 3 has no name"),
        ("7,1\ncount,weight\n3,1\n", "line 1: the rows above the header on line 2 are ignored"),
        ("# first the weight and then the count\n3,1\n", "line 1: this remark is not a header"),
    ] {
        let (rows, warnings) = read(text).unwrap();
        assert!(rows == [(3, 1.0)] && warnings.contains(warning), "{text:?}: {rows:?} {warnings}");
    }
}

#[test]
fn names_the_line_of_a_bad_row() {
    for (text, message) in [
        ("count,weight\n1,1\n\n\nx,1\n", "line 5: the count must be a whole number from 0 to 9999, not \"x\""),
        ("count,weight\n#DIV/0!,1\n", "line 2: the count must be"),
        ("count,weight\n1,1\n#N/A,1\n", "line 3: the count must be"),
        ("count,weight\n#####,1\n", "line 2: the count must be"),
        ("count,weight\n1,-1\n", "line 2: the weight must be"),
        ("count,weight\n1,nan\n", "line 2: the weight must be"),
        ("count,weight\n1\n", "line 2: the weight is missing"),
        ("count,weight\n1,0,5\n", "line 2: it has more cells"),
        ("count,weight\n1 2,1\n", "line 2: the count must be"),
        ("count,weight\n1.200,1\n", "line 2: the count must be"),
        ("count,weight\n100%,1\n", "line 2: the count must be"),
        ("count,weight\n1\u{fffd}200,1\n", "save the file as UTF-8"),
        ("count;weight\n1.000;1\n", "could be 1 or 1000"),
        ("count\tweight\n1\t1,250\n", "could be 1250 or 1.25"),
        ("count,weight\n1,\"0,5\"\n1,\"1,250\"\n", "line 3: the weight \"1,250\" could be"),
        ("count,mass\n1,1\n", "line 1: cannot read \"count mass\""),
        ("count,rate,load\n1,1,1\n", "line 1: both \"rate\" and \"load\" could be the weight"),
        ("count,weight (a)\n-,(b)\n1,1\n", "has another unit below"),
        ("count,weight\n1,1\n-,(%)\n1,1\n", "line 3: the count must be"),
        ("count,weight,note\n1,1,\"a\n2,1,b\n", "line 2: a quote in this row is never closed"),
        ("count,weight,note\n\n1,1,\"a\n2,1,\"b\n3,1,c\n", "line 3: a quote in this row is never closed"),
        ("flow id count weight note\n1 2 3 4\n", "line 2: it has fewer cells than the header"),
        (&format!("count,weight\n{}", ",".repeat(3 << 20)), "line 2: the row is longer than the limit of 1 MiB"),
        (&format!("count,weight\n{}", ",".repeat(20_000)), "line 2: the row has more cells than the limit"),
    ] {
        assert!(read(text).is_err_and(|error| error.contains(message)), "{message}: {:?}", read(text));
    }
}
