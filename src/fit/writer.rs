//! Edits a config's text to say what a table says. What does not change keeps its place, its form and its comments.

use toml::Value;
use toml_edit::{Array, DocumentMut, Item, TableLike};

/// New keys are written in this order.
const ORDER: &[&str] =
    &["topology", "routing", "router", "link", "kind", "size", "routers", "endpoints", "links", "between"];
const WIDEST_LIST: usize = 90;

/// `old` is what `text` says.
pub fn edited(text: &str, old: &toml::Table, new: &toml::Table) -> String {
    // A config may hold numbers that are beyond TOML's range.
    let (mut document, old) = text.parse().map_or_else(|_| (DocumentMut::new(), None), |parsed| (parsed, Some(old)));
    update(document.as_table_mut(), old, new);
    document.to_string()
}

fn update(table: &mut dyn TableLike, old: Option<&toml::Table>, new: &toml::Table) {
    let gone: Vec<_> = table.iter().map(|entry| entry.0.to_owned()).filter(|key| !new.contains_key(key)).collect();
    gone.iter().for_each(|key| drop(table.remove(key)));
    let mut entries: Vec<_> = new.iter().collect();
    entries.sort_by_key(|entry| ORDER.iter().position(|key| key == entry.0).unwrap_or(ORDER.len()));
    for (key, value) in entries {
        let before = old.and_then(|old| old.get(key));
        match table.get_mut(key) {
            Some(_) if before == Some(value) => {}
            Some(item) if item.is_table_like() && value.is_table() => update_table(item, before, value),
            Some(item) if before.and_then(tables_in).is_some_and(|count| Some(count) == tables_in(value)) => {
                let (items, each) = (value.as_array().into_iter().flatten(), |index| before?.get(index));
                for (index, value) in items.enumerate() {
                    let inner: Option<&mut dyn TableLike> = match item {
                        Item::ArrayOfTables(tables) => tables.get_mut(index).map(|it| it as _),
                        _ => {
                            item.as_array_mut().and_then(|list| Some(list.get_mut(index)?.as_inline_table_mut()? as _))
                        }
                    };
                    if let Some((inner, new)) = inner.zip(value.as_table()) {
                        update(inner, each(index).and_then(Value::as_table), new);
                    }
                }
            }
            Some(Item::Value(written)) => {
                let decor = written.decor().clone();
                *written = inline(value);
                *written.decor_mut() = decor;
            }
            _ => drop(table.insert(key, section(value))),
        }
    }
}

fn update_table(item: &mut Item, old: Option<&Value>, new: &Value) {
    if let Some((table, new)) = item.as_table_like_mut().zip(new.as_table()) {
        update(table, old.and_then(Value::as_table), new);
    }
}

fn tables_in(value: &Value) -> Option<usize> {
    value.as_array().filter(|items| !items.is_empty() && items.iter().all(Value::is_table)).map(Vec::len)
}

fn section(value: &Value) -> Item {
    let table = |value: &Value| {
        let mut table = toml_edit::Table::new();
        value.as_table().into_iter().for_each(|members| update(&mut table, None, members));
        table
    };
    match value {
        Value::Table(_) => Item::Table(table(value)),
        Value::Array(items) if tables_in(value).is_some() => Item::ArrayOfTables(items.iter().map(table).collect()),
        _ => Item::Value(inline(value)),
    }
}

fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::Array(items) => wrapped(items.iter().map(inline).collect()).into(),
        Value::Table(members) => members.iter().map(|(key, value)| (key, inline(value))).collect(),
        Value::Integer(number) => (*number).into(),
        Value::Boolean(flag) => (*flag).into(),
        Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}

fn wrapped(mut list: Array) -> Array {
    if list.to_string().len() > WIDEST_LIST {
        let mut column = WIDEST_LIST;
        for item in list.iter_mut() {
            item.decor_mut().clear();
            let width = item.to_string().len() + 2;
            column = if column + width > WIDEST_LIST { width } else { column + width };
            item.decor_mut().set_prefix(if column == width { "\n    " } else { " " });
        }
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    list
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_differs_is_rewritten() {
        let text = "# Mine\nendpoint = [{ base = 0x8000 }]\n[link] # why\nstages = 1\ndata_width = 8 # bits\n";
        let new =
            "endpoint = [{ base = 32768, router = 1 }]\nlink.data_width = 16\ntopology = { size = 2, kind = 'ring' }";
        let written = edited(text, &text.parse().unwrap(), &new.parse().unwrap());
        assert_eq!(written.parse::<toml::Table>().unwrap(), new.parse().unwrap());
        for kept in [
            "# Mine\n",
            "base = 0x8000",
            "[link] # why\ndata_width = 16 # bits",
            "[topology]\nkind = \"ring\"\nsize = 2",
        ] {
            assert!(written.contains(kept), "{written}");
        }
    }
}
