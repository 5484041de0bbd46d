use super::*;
use crate::test_support::topology;

/// The source, the destination, and hundredths of a flit a cycle.
type Flow = (usize, usize, u32);

/// The flows with packets of 4 flits, and the warnings.
fn flows(endpoints: usize, text: &str) -> Result<(Vec<Flow>, String), String> {
    let sheet = Sheet::new("m.csv".into(), text.into());
    let read = read_matrix(&sheet, &topology(&format!("size = [{endpoints}]")), 4.0);
    let (demand, load) = read.and_then(|(demand, load)| Ok((demand, load?))).map_err(|error| error.to_string())?;
    let pairs = (0..endpoints).flat_map(|source| (0..endpoints).map(move |dest| (source, dest)));
    let rates =
        pairs.map(|(source, dest)| (source, dest, (demand.between(source, dest) * load * 100.0).round() as u32));
    Ok((rates.filter(|flow| flow.2 > 0).collect(), sheet.take_warnings().join("\n")))
}

#[test]
fn a_matrix_reads_alike_in_each_form() {
    for (text, warning) in [
        ("source,destination,rate\n0,1,0.1\n2,0,0.2\n2,0,0.1\n", ""),
        ("Rate;Dst;Src\n0,1;1;0\n0,3;0;2\n", ""),
        ("0,1,0.1\n2,0,0.3\n", ""),
        ("# destination,source,rate\n1,0,0.1\n0,2,0.3\n", ""),
        ("#,to,from,rate\n1,1,0,0.1\n2,0,2,0.3\n", "column 1 has no name"),
        ("# src,dst,x\n0,1,0.1\n2,0,0.3\n", "line 1: this remark is not a header"),
        ("source,destination,rate (%)\n0,1,10\n2,0,30%\n", ""),
        ("source,destination,rate\n-,-,[%]\n0,1,10\n2,0,30\n", ""),
        ("source,destination,rate (packets per cycle)\n0,1,0.025\n2,0,0.075\n", ""),
        ("source,destination,Rate [Flits / cycle]\n0,1,0.1\n2,0,0.3\n", ""),
        ("source,destination,bandwidth\n0,1,0.1\n2,0,0.3\n", "has no unit, and is read as flits a cycle"),
        ("In GB/s\nsource,destination,rate\n0,1,0.1\n2,0,0.3\n", "line 1: \"In GB/s\" is not a header"),
        ("source (1-based),destination,rate\n0,1,0.1\n2,0,0.3\n", "the source is read as an id, from 0"),
        ("0,0.1,0\n0,0,0\n0.3,0,0\n", ""),
        ("#0,0,1\n0,0.1,0\n0,0,0\n0.3,0,0\n", ""),
        ("Plan B;;;\n;0;1;2\n0;;0,1;\n1;;;\n2;0,3;;\n", ""),
        (",0,1,2,Total\n0,0,0.1,0,0.1\n1,0,0,0,0\n2,0.3,0,0,0.3\nTotal,0.3,0.1,0,0.4\n", ""),
        ("src,n1,n2,n0\nn2,0,0,0.3\nn0,0.1,0,0\nn1,0,0,0\n", ""),
        ("dst\\src,0,1,2\n0,0,0,0.3\n1,0.1,0,0\n2,0,0,0\n", ""),
        ("rate (%),0,1,2\n0,0,10,0\n1,0,0,0\n2,30,0,0\n", ""),
        ("   1   0   2\n0  0.1 0   0\n1  0   0   0\n2  0   0.3 0\n", ""),
        (
            "from/to,cpu,gpu,ram\ncpu,-,0.1,0\ngpu,0,-,0\nram,0.3,0,-\n",
            "\"cpu\" to \"ram\" are taken as endpoints 0 to 2",
        ),
        (",p1,p2,p3\np1,0,0.1,0\np2,0,0,0\np3,0.3,0,0\n", "\"p1\" to \"p3\" are taken"),
    ] {
        let (flows, warnings) = flows(3, text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(flows, [(0, 1, 10), (2, 0, 30)], "{text:?}");
        assert!(warnings.contains(warning) && warnings.is_empty() == warning.is_empty(), "{text:?}: {warnings}");
    }
}

#[test]
fn labels_that_are_sorted_as_text_still_decide() {
    let mut labels: Vec<_> = (0..16).map(|id| format!("n{id}")).collect();
    labels.sort();
    let mut text = format!("src,{}\n", labels.join(","));
    for source in &labels {
        let rates: Vec<_> =
            labels.iter().map(|dest| if source == "n2" && dest == "n3" { "0.2" } else { "0" }).collect();
        text += &format!("{source},{}\n", rates.join(","));
    }
    assert_eq!(flows(16, &text), Ok((vec![(2, 3, 20)], String::new())));
}

#[test]
fn a_wrong_or_ambiguous_matrix_is_refused() {
    for (endpoints, text, message) in [
        (3, "source,destination,rate\n0,3,1\n", "line 2: the destination must be a whole number from 0 to 2"),
        (3, "source,destination,rate\n0,1,0\n", "no traffic"),
        (3, "source,destination,pir\n0,1,1\n", "line 1: the header \"source destination pir\" has no column \"rate\""),
        (3, "# dst,src,x\n0,1,1\n", "has no column \"rate\""),
        (3, "# src,dst,rate\n0,1,1\n# dst,src,rate\n0,1,1\n", "line 3: this header differs"),
        (3, "source,destination,rate (MB/s)\n0,1,1\n", "line 1: the unit \"mb/s\" cannot be converted"),
        (3, "GB/s,0,1,2\n0,0,1,0\n1,0,0,0\n2,1,0,0\n", "the unit \"gb/s\" cannot be converted"),
        (3, ",1,2,3\n1,0,1,0\n2,0,0,0\n3,1,0,0\n", "line 4: the label \"3\" names no endpoint"),
        (3, ",n1,n10,n2\nn1,0,1,0\nn10,0,0,0\nn2,1,0,0\n", "the label \"n10\" names no endpoint"),
        (3, ",0,1,1\n0,0,1,0\n1,0,0,0\n2,1,0,0\n", "the label \"1\" is there twice"),
        (3, ",a,b,c\nb,0,1,0\na,0,0,0\nc,1,0,0\n", "leaves the order of the endpoints in doubt"),
        (3, "n2,n0,n1\n0,0.5,0\n0,0,0\n1,0,0\n", "leaves the order of the endpoints in doubt"),
        (3, "# n2,n0,n1\n0,0.5,0\n0,0,0\n1,0,0\n", "leaves the order of the endpoints in doubt"),
        (3, "dst,0,1,2\n0,0,1,0\n1,0,0,0\n2,1,0,0\n", "could name the rows or the columns"),
        (3, ",0,1,2\n0,0,1,0\n1,0,1\n2,1,0,0\n", "line 3: it has 3 cells"),
        (3, ",0,1\n0,0,0.5\n1,0.5,0\n", "could be labels or rates"),
        (3, "0,1,0.1\n1,2,0.1\n2,0,0.1\n", "could be a list of flows, or a matrix"),
        (3, "0,1,0.1\n2,2,0.1\n1,0,0.1\n", "could be a list of flows, or a matrix"),
        (3, "src,0,1,2\ncpu,0,0.5,0\ngpu,0.5,0,0\n", "could be labels or rates"),
        (3, "src,cpu,gpu\n0,0,0.5\n1,0.5,0\n2,0,0\n", "could be labels or rates"),
        (3, "src,n0,n1\nn0,0,1\nn1,1,0\nn2,0,0\n", "but this row has a label and 2"),
        (3, ",0,1,2\n-,(%),(%),(%)\n0,0,1,0\n1,0,0,0\n2,1,0,0\n", "line 2: a matrix for 3 endpoints"),
        (3, "#,b,a,c\na,0,0.5,0\nb,0,0,0\nc,1,0,0\n", "leaves the order of the endpoints in doubt"),
        (2, "0,1,0.1\n1,0,0.2\n", "could be a list of flows, or a matrix"),
        (5, "0,0,0,1\n0,0,0,0\n0,0,0,0\n0,0,0,0\n", "line 4: a matrix for 5 endpoints has 5 rows of 5 rates"),
        (16, "% source destination rate\n0\t5\t0.01\n", "line 1: cannot read \"% source destination rate\": a remark"),
        (16, "# number of tasks\n4\n0 1 70\n", "line 2: cannot read \"4\": a row needs 3 cells, and this has 1"),
    ] {
        let read = flows(endpoints, text);
        assert!(read.as_ref().is_err_and(|error| error.contains(message)), "{text:?}: {read:?}");
    }
}
