//! Two phases: along the rows of a table of ranks, and along its columns.

use super::patterns::{Tree, ring_gather, ring_reduce};
use super::{Recipe, Rounds, along, forwarded, in_two_halves};
use crate::collective::request::Request;
use crate::collective::routes::Routes;
use crate::config::collectives::Operation;

/// The network's own rows if the members fill each alike, and else the table nearest to a square.
fn table(request: &Request, routes: &Routes) -> Vec<Vec<usize>> {
    let mut ranks: Vec<_> = (0..request.ranks()).collect();
    ranks.sort_by_key(|&rank| request.members[rank]);
    let shape = &routes.design.analysis.topology.spec;
    let routers_in_row = if shape.kind.is_staged() { 1 } else { shape.size.first().copied().unwrap_or(1) };
    let row_of = |rank: usize| routes.router_of(request.members[rank]) / routers_in_row;
    let lengths: Vec<_> = ranks.chunk_by(|&a, &b| row_of(a) == row_of(b)).map(<[_]>::len).collect();
    let is_regular = lengths.len() > 1 && lengths[0] > 1 && lengths.iter().all(|&length| length == lengths[0]);
    let squarest = (1..=ranks.len().isqrt()).rev().find(|&rows| ranks.len().is_multiple_of(rows)).unwrap_or(1);
    ranks.chunks(if is_regular { lengths[0] } else { ranks.len() / squarest }).map(<[_]>::to_vec).collect()
}

pub fn recipe(request: &Request, routes: &Routes) -> Recipe {
    let rows = table(request, routes);
    let columns: Vec<Vec<_>> = (0..rows[0].len()).map(|x| rows.iter().map(|row| row[x]).collect()).collect();
    let (mut x_of, mut y_of) = (vec![0; request.ranks()], vec![0; request.ranks()]);
    for (y, row) in rows.iter().enumerate() {
        row.iter().enumerate().for_each(|(x, &rank)| (x_of[rank], y_of[rank]) = (x, y));
    }
    match request.operation {
        Operation::Broadcast | Operation::Reduce => {
            let (x, y) = (x_of[request.root], y_of[request.root]);
            let lines = [(&rows[y], x)].into_iter().chain(columns.iter().map(|column| (column, y)));
            along(request, &[Tree(lines.flat_map(|(line, start)| outward(line, start)).collect())])
        }
        Operation::Scatter | Operation::Gather | Operation::AllToAll => {
            forwarded(request, |round, at, goal| if round == 0 { rows[y_of[at]][x_of[goal]] } else { goal })
        }
        _ => {
            let (own, own_column) = (|rank: usize| vec![rank], |rank: usize| columns[x_of[rank]].clone());
            let reduce = || -> Rounds {
                let in_rows = rows.iter().flat_map(|row| ring_reduce(row, own_column));
                in_rows.chain(columns.iter().flat_map(|column| ring_reduce(column, own))).collect()
            };
            let gather = || -> Rounds {
                let in_columns = columns.iter().flat_map(|column| ring_gather(column, own));
                in_columns.chain(rows.iter().flat_map(|row| ring_gather(row, own_column))).collect()
            };
            in_two_halves(request, reduce, gather)
        }
    }
}

/// Parents and children along a line, both ways from `start`.
fn outward(line: &[usize], start: usize) -> impl Iterator<Item = (usize, usize)> {
    let forward = line[start..].windows(2).map(|pair| (pair[0], pair[1]));
    forward.chain(line[..=start].windows(2).rev().map(|pair| (pair[1], pair[0])))
}
