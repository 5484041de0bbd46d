//! One key's value, checked against the key's type.

use super::bandwidth::{BANDWIDTHS, parse_bandwidth};
use super::byte_count::{BadBytes, parse_bytes};
use super::choices::Choice;
use super::clocks;
use super::diagnostic::{Code, Complaint, excerpt, nearest};
use super::document::Value;
use super::fit::FARTHEST;
use super::key::{Key, NumberOr, Type, Weights};
use super::keys::limits;

#[derive(Clone, Debug)]
pub enum Setting {
    Flag(bool),
    /// A number, or the index of a choice.
    Number(usize),
    Decimal(f64),
    Text(String),
    Numbers(Vec<usize>),
    Bytes(Vec<u128>),
    Point((f64, f64)),
    Names(Vec<String>),
    NumberOr(NumberOr),
    Weights(Weights),
}

/// A type that a key can read as.
pub trait FromSetting: Sized {
    fn from_setting(setting: Setting) -> Option<Self>;
}

macro_rules! from_setting {
    ($($variant:ident($inner:ident) $(for<$choice:ident>)? -> $type:ty = $value:expr;)+) => {
        $(impl$(<$choice: Choice>)? FromSetting for $type {
            fn from_setting(setting: Setting) -> Option<Self> {
                if let Setting::$variant($inner) = setting { Some($value) } else { None }
            }
        })+
    };
}

from_setting! {
    Flag(flag) -> bool = flag;
    Number(number) -> usize = number;
    Number(number) -> Option<usize> = (number > 0).then_some(number);
    Decimal(number) -> f64 = number;
    Text(text) -> String = text;
    Numbers(numbers) -> Vec<usize> = numbers;
    Numbers(numbers) -> Vec<(usize, usize)> = in_pairs(&numbers);
    Bytes(counts) -> u128 = counts[0];
    Bytes(counts) -> Vec<(u128, u128)> = in_pairs(&counts);
    Bytes(counts) -> Vec<[u128; 3]> = counts.as_chunks().0.to_vec();
    Point(point) -> (f64, f64) = point;
    Names(names) -> Vec<String> = names;
    NumberOr(either) -> NumberOr = either;
    Weights(weights) -> Weights = weights;
    Number(index) for<T> -> T = T::ALL[index];
    Numbers(indices) for<T> -> Vec<T> = indices.into_iter().map(|index| T::ALL[index]).collect();
}

fn in_pairs<T: Copy>(members: &[T]) -> Vec<(T, T)> {
    members.chunks(2).map(|pair| (pair[0], pair[1])).collect()
}

pub fn convert(key: &Key, value: &Value) -> Result<Setting, Complaint> {
    match (key.of, value) {
        (Type::Flag, Value::Flag(flag)) => Ok(Setting::Flag(*flag)),
        (Type::Flag, Value::Text(text)) => {
            text.trim().to_lowercase().parse().map(Setting::Flag).map_err(|_| wrong_type(key, value))
        }
        (Type::Number(low, high), _) => number(key, value, low, high).map(Setting::Number),
        (Type::Count(low, high), _) => {
            let whole = decimal(value).filter(|number| number.fract() == 0.0).ok_or_else(|| wrong_type(key, value))?;
            number(key, &Value::Integer(whole as i128), low, high).map(Setting::Number)
        }
        (Type::Decimal(low, high), _) => match decimal(value).ok_or_else(|| wrong_type(key, value))? {
            number if (low..=high).contains(&number) => Ok(Setting::Decimal(number)),
            number => Err(out_of_range(key, number < low, format!("use {low} to {high}"))),
        },
        (Type::Payload(high), Value::Decimal(text)) => payload(key, &Value::Text(text.clone()), high),
        (Type::Payload(high), Value::Text(text)) => payload(key, &Value::Text(text.trim().to_owned()), high),
        (Type::Payload(high), _) => payload(key, value, high),
        (Type::Choice(names), Value::Text(text)) => choose(key.path, text, names).map(Setting::Number),
        (Type::Text | Type::Name, Value::Text(text)) => Ok(Setting::Text(text.clone())),
        (Type::Name, Value::Integer(id @ 0..)) => Ok(Setting::Text(id.to_string())),
        (Type::NumberOrAuto(..), Value::Text(text)) if text.trim().eq_ignore_ascii_case("auto") => {
            Ok(Setting::Number(0))
        }
        (Type::NumberOrAuto(low, high), _) => number(key, value, low, high).map(Setting::Number),
        (Type::Bytes, _) => bytes(key, value).map(|count| Setting::Bytes(vec![count])),
        (Type::Regions, Value::List(pairs)) => tuples_of(key, pairs, 2, |item| bytes(key, item)).map(Setting::Bytes),
        (Type::Triples, Value::List(all)) => tuples_of(key, all, 3, |item| bytes(key, item)).map(Setting::Bytes),
        (Type::Bandwidth, Value::Text(text)) => {
            let bytes = parse_bandwidth(text).filter(|bytes| BANDWIDTHS.contains(bytes));
            bytes.map(Setting::Decimal).ok_or_else(|| wrong_type(key, value))
        }
        (Type::Point, Value::List(axes)) if axes.len() == 2 => {
            let along = |axis| match decimal(axis).filter(|it| !it.is_nan()).ok_or_else(|| wrong_type(key, axis))? {
                mm if mm.abs() <= FARTHEST => Ok(mm),
                _ => Err(out_of_range(key, false, format!("positions are in millimetres, up to {FARTHEST}"))),
            };
            Ok(Setting::Point((along(&axes[0])?, along(&axes[1])?)))
        }
        (Type::Names, Value::List(items)) => {
            let name =
                |item: &Value| if let Value::Text(text) = item { Ok(text.clone()) } else { Err(wrong_type(key, item)) };
            items.iter().map(name).collect::<Result<_, _>>().map(Setting::Names)
        }
        (Type::Names, Value::Text(text)) => Ok(Setting::Names(unquoted(text).map(String::from).collect())),
        (Type::NumberOr(.., word), Value::Text(text)) if text.trim().eq_ignore_ascii_case(word) => {
            Ok(Setting::NumberOr(NumberOr::Word))
        }
        (Type::NumberOr(low, high, _), _) => {
            number(key, value, low, high).map(|number| Setting::NumberOr(NumberOr::Number(number)))
        }
        (Type::Weights(low, high), Value::List(items)) => {
            let listed = items.iter().map(|item| number(key, item, low, high)).collect::<Result<_, _>>()?;
            Ok(Setting::Weights(Weights::Listed(listed)))
        }
        (Type::Weights(low, high), Value::Table(members)) => {
            let named = |(name, item): &(String, Value)| Ok((name.clone(), number(key, item, low, high)?));
            Ok(Setting::Weights(Weights::Named(members.iter().map(named).collect::<Result<_, _>>()?)))
        }
        (Type::Rate, Value::Text(text)) => {
            let rate = clocks::parse_rate(text).filter(|rate| clocks::RATES.contains(rate));
            rate.map(Setting::Decimal).ok_or_else(|| wrong_type(key, value))
        }
        (Type::Size, _) => size(key, value).map(Setting::Numbers),
        (Type::Routers, Value::List(ids)) => routers(key, ids).map(Setting::Numbers),
        (Type::Numbers(low, high), Value::List(items)) => {
            items.iter().map(|item| number(key, item, low, high)).collect::<Result<_, _>>().map(Setting::Numbers)
        }
        (Type::Pairs, Value::List(pairs)) => {
            tuples_of(key, pairs, 2, |id| number(key, id, 0, limits::ROUTERS - 1)).map(Setting::Numbers)
        }
        (Type::Choices(names), Value::List(items)) => {
            let index = |item: &Value| match item {
                Value::Text(text) => choose(key.path, text, names),
                _ => Err(wrong_type(key, item)),
            };
            items.iter().map(index).collect::<Result<_, _>>().map(Setting::Numbers)
        }
        (Type::Choices(names), Value::Text(text)) => {
            unquoted(text).map(|item| choose(key.path, item, names)).collect::<Result<_, _>>().map(Setting::Numbers)
        }
        _ => Err(wrong_type(key, value)),
    }
}

/// The names in the list of an override, from which a shell has stripped the quotes.
fn unquoted(list: &str) -> impl Iterator<Item = &str> {
    list.trim_matches(['[', ']']).split(',').map(str::trim)
}

/// The members of lists that all have this length, end to end.
fn tuples_of<T>(
    key: &Key,
    tuples: &[Value],
    length: usize,
    read: impl Fn(&Value) -> Result<T, Complaint>,
) -> Result<Vec<T>, Complaint> {
    let mut members = Vec::new();
    for tuple in tuples {
        match tuple {
            Value::List(items) if items.len() == length => {
                members.extend(items.iter().map(&read).collect::<Result<Vec<_>, _>>()?);
            }
            _ => return Err(wrong_type(key, tuple)),
        }
    }
    Ok(members)
}

fn bytes(key: &Key, value: &Value) -> Result<u128, Complaint> {
    let count = match value {
        Value::Integer(number) => u128::try_from(*number).ok(),
        Value::Text(text) if parse_bytes(text) == Err(BadBytes::NotWhole) => return Err(not_whole(key.path, text)),
        Value::Text(text) => parse_bytes(text).ok(),
        _ => None,
    };
    let beyond = || Complaint::new(Code::OutOfRange, format!("`{}` is beyond 64 bits", key.path), "use at most 16EiB");
    Some(count.ok_or_else(|| wrong_type(key, value))?).filter(|&count| count <= 1 << 64).ok_or_else(beyond)
}

fn payload(key: &Key, value: &Value, high: usize) -> Result<Setting, Complaint> {
    match bytes(key, value)? {
        count if (1..=high as u128).contains(&count) => Ok(Setting::Number(count as usize)),
        count => Err(out_of_range(key, count == 0, format!("use 1 byte to {} GiB", high >> 30))),
    }
}

fn decimal(value: &Value) -> Option<f64> {
    match value {
        Value::Integer(number) => Some(*number as f64),
        Value::Decimal(text) | Value::Text(text) => text.trim().parse().ok(),
        _ => None,
    }
}

fn not_whole(path: &str, text: &str) -> Complaint {
    let message = format!("`{path}` is {}, which is not a whole number of bytes", excerpt(text));
    Complaint::new(Code::OutOfRange, message, "every unit is a power of 1,024; round it, or give it in bytes")
}

fn routers(key: &Key, ids: &[Value]) -> Result<Vec<usize>, Complaint> {
    ids.iter().map(|id| number(key, id, 0, limits::ROUTERS - 1)).collect()
}

fn number(key: &Key, value: &Value, low: usize, high: usize) -> Result<usize, Complaint> {
    let number = match value {
        Value::Integer(number) => Some(*number),
        Value::Text(text) => text.trim().parse().ok(),
        _ => None,
    }
    .ok_or_else(|| wrong_type(key, value))?;
    let fitting = usize::try_from(number).ok().filter(|n| (low..=high).contains(n));
    fitting.ok_or_else(|| out_of_range(key, number < low as i128, format!("use {low} to {high}")))
}

fn out_of_range(key: &Key, is_too_small: bool, fix: String) -> Complaint {
    let side = if is_too_small { "too small" } else { "beyond the limit" };
    Complaint::new(Code::OutOfRange, format!("`{key}` is {side}"), fix)
}

/// The index of the name that `text` spells, in any letter case and with `_` for `-`.
pub fn choose(what: &str, text: &str, names: &[&str]) -> Result<usize, Complaint> {
    let spelling = text.trim().to_lowercase().replace(['_', ' '], "-");
    names.iter().position(|name| *name == spelling).ok_or_else(|| {
        let all = names.join(", ");
        let fix = match nearest(&spelling, names.iter().copied()) {
            Some(name) => format!("did you mean \"{name}\"? The choices are {all}"),
            None => format!("the choices are {all}"),
        };
        Complaint::new(Code::UnknownValue, format!("unknown value \"{}\" for `{what}`", excerpt(text)), fix)
    })
}

fn size(key: &Key, value: &Value) -> Result<Vec<usize>, Complaint> {
    let is_grouped =
        |(high, low): (&str, &str)| high.len() == 1 && low.len() == 3 && low.bytes().all(|c| c.is_ascii_digit());
    let axes = match value {
        Value::List(axes) => axes.clone(),
        Value::Text(text) if text.trim().split_once(',').is_some_and(is_grouped) => {
            let message = format!("`{}` could be one number or two", key.path);
            let fix = format!("write {} or {}", text.replace(',', ""), text.replace(',', "x"));
            return Err(Complaint::new(Code::WrongType, message, fix));
        }
        Value::Text(text) => text.split(['x', 'X', '×', '*', ',']).map(|n| Value::Text(n.into())).collect(),
        _ => vec![value.clone()],
    };
    if !(1..=limits::DIMENSIONS).contains(&axes.len()) {
        let message = format!("`{}` has {} dimensions", key.path, axes.len());
        return Err(Complaint::new(Code::OutOfRange, message, format!("use 1 to {}", limits::DIMENSIONS)));
    }
    axes.iter().map(|axis| number(key, axis, 1, limits::ROUTERS)).collect()
}

fn wrong_type(key: &Key, value: &Value) -> Complaint {
    let (wanted, example) = match key.of {
        Type::Flag => ("true or false", "true".to_owned()),
        Type::Decimal(..) => ("a number", "1.5".to_owned()),
        Type::Payload(_) => ("a number of bytes", "\"64KiB\"".to_owned()),
        Type::Number(low, _) | Type::Count(low, _) => {
            ("a whole number", key.default.map_or(low.max(2).to_string(), String::from))
        }
        Type::Choice(names) => ("a name in quotes", format!("\"{}\"", names[0])),
        Type::Text => ("text in quotes", "\"example\"".to_owned()),
        Type::Routers => ("a list of routers", "[0, 5]".to_owned()),
        Type::Numbers(..) => ("a list of whole numbers", "[4, 1, 1, 2]".to_owned()),
        Type::Pairs => ("pairs of numbers", "[[0, 1], [1, 2]]".to_owned()),
        Type::Choices(names) => ("a list of names in quotes", format!("[\"{}\"]", names[0])),
        Type::NumberOrAuto(..) => ("a whole number or \"auto\"", "4".to_owned()),
        Type::Bytes => ("a number of bytes", "0x8000_0000, or \"64KiB\"".to_owned()),
        Type::Regions => ("pairs of a base and a size", "[[0x0, \"64KiB\"], [0x8000_0000, \"1GiB\"]]".to_owned()),
        Type::Rate => ("a rate from 1 kHz to 100 GHz, with its unit", "\"500MHz\"".to_owned()),
        Type::Bandwidth => ("a bandwidth with its unit, in which B is bytes and b is bits", "\"800MB/s\"".to_owned()),
        Type::Point => ("x and y in millimetres", "[1.5, 0.5]".to_owned()),
        Type::Name => ("a name in quotes, or an id", "\"cpu\"".to_owned()),
        Type::Names => ("a list of names in quotes", "[\"ram\", \"io0\"]".to_owned()),
        Type::Triples => ("lists of from, to and size", "[[0x0, 0x8000_0000, \"64KiB\"]]".to_owned()),
        Type::NumberOr(low, _, word) => ("a whole number or a word", format!("{low}, or \"{word}\"")),
        Type::Weights(..) => ("whole numbers, in a list or by name", "[4, 1, 1, 2], or { cpu = 4 }".to_owned()),
        Type::Size => ("whole numbers", "[4, 4]".to_owned()),
    };
    let found = match value {
        Value::Flag(flag) => flag.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Text(text) => format!("\"{}\"", excerpt(text)),
        Value::List(items) => format!("a list of {}", items.len()),
        Value::Decimal(_) => "a decimal number".to_owned(),
        Value::Table(_) => "a table".to_owned(),
        Value::Date(_) => "a date".to_owned(),
    };
    Complaint::new(
        Code::WrongType,
        format!("`{}` takes {wanted}, not {found}", key.path),
        format!("for example, {} = {example}", key.parts().1),
    )
}
