//! Which endpoints of a network get a converter, and whether their widths can work with its links.

use crate::config::stream_endpoints::{ID, StreamEndpoint, WIDTH};
use crate::config::{Code, Converter, NetworkSpec, Problem, StreamSpec};
use crate::topology::Topology;

const HIGHEST_RATIO: usize = 64;

pub fn plan(tables: &[StreamEndpoint], network: &NetworkSpec) -> Result<Vec<Converter>, Vec<Problem>> {
    if tables.is_empty() {
        return Ok(Vec::new());
    }
    let (topology, stream) = (Topology::build(&network.topology).map_err(|problem| vec![problem])?, &network.stream);
    let settled = |table: &StreamEndpoint| Converter {
        id: table.id,
        data_width: table.own_width.unwrap_or(stream.data_width),
        clock: table.clock.clone(),
    };
    let mut converters: Vec<_> = tables.iter().map(settled).collect();
    let mut problems = Vec::new();
    for (table, converter) in converters.iter().enumerate() {
        let faults = [check_id(converter.id, &topology), check_width(converter.data_width, network)];
        problems.extend(faults.into_iter().filter_map(Result::err).map(|problem| problem.in_table(table)));
    }
    if problems.is_empty() {
        problems.extend(check_keep(&converters, &topology, stream).err());
    }
    converters.retain(|converter| converter.clock.is_some() || converter.data_width != stream.data_width);
    converters.sort_by_key(|converter| converter.id);
    if problems.is_empty() { Ok(converters) } else { Err(problems) }
}

fn check_id(id: usize, topology: &Topology) -> Result<(), Problem> {
    let fix = match topology.endpoint(id) {
        Some(_) => return Ok(()),
        None if id < topology.endpoint_ids => "its router is in faults.routers".to_owned(),
        None => format!("the ids are 0 to {}", topology.endpoint_ids - 1),
    };
    Err(Problem::new(ID.path, Code::OutOfRange, format!("there is no endpoint {id}"), fix))
}

fn check_width(width: usize, spec: &NetworkSpec) -> Result<(), Problem> {
    let (stream, link) = (&spec.stream, spec.stream.data_width);
    let (narrow, wide) = (width.min(link), width.max(link));
    let ratio = wide / narrow;
    let (message, fix) = if wide % narrow != 0 {
        (format!("{width} bits are neither a multiple nor a divisor of the link's {link}"), "use one that is".into())
    } else if ratio > HIGHEST_RATIO {
        let message = format!("{width} bits and the link's {link} differ by a factor of {ratio}");
        (message, format!("the limit is {HIGHEST_RATIO}"))
    } else if stream.keep_width > 0 && !width.is_multiple_of(8) {
        (format!("`tkeep` marks bytes, but {width} data bits are not whole bytes"), "use a multiple of 8".into())
    } else if width < link && !stream.user_width.is_multiple_of(ratio) {
        let bits = stream.user_width;
        let message = format!("{ratio} beats share a flit, but its {bits} bits of `tuser` do not divide among them");
        (message, format!("set stream.user_width = {}", bits.next_multiple_of(ratio)))
    } else if let Some(most) = stream.max_packet_flits.filter(|&most| width > link && most < ratio) {
        let message = format!("one beat of {width} bits is {ratio} flits, but a packet may have only {most}");
        match spec.lockstep().filter(|kind| kind.never_waits()) {
            Some(kind) => {
                (message, format!("{} sends each flit by itself, so set link.data_width = {width}", kind.name()))
            }
            None => (message, format!("set stream.max_packet_flits to {ratio} or more")),
        }
    } else {
        return Ok(());
    };
    Err(Problem::new(WIDTH.path, Code::Conflict, message, fix))
}

/// Only if all have one width, and it is whole flits, is no flit or beat ever partly filled.
fn check_keep(converters: &[Converter], topology: &Topology, stream: &StreamSpec) -> Result<(), Problem> {
    let Some(table) = converters.iter().position(|converter| converter.data_width != stream.data_width) else {
        return Ok(());
    };
    let Converter { id, data_width, .. } = converters[table];
    let are_alike =
        converters.len() == topology.endpoints.len() && converters.iter().all(|other| other.data_width == data_width);
    if stream.keep_width > 0 || are_alike && data_width > stream.data_width {
        return Ok(());
    }
    let part = if data_width < stream.data_width { "flit from" } else { "beat at" };
    let message = format!("without `tkeep`, a partly filled last {part} endpoint {id} would look full");
    Err(Problem::new(WIDTH.path, Code::Conflict, message, "set stream.keep = true").in_table(table))
}
