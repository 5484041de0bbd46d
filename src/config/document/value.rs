//! A value as it was written, before its key gives it a type.

use toml::de::DeValue;

#[derive(Clone, Debug)]
pub enum Value {
    Flag(bool),
    Integer(i128),
    Decimal(String),
    Text(String),
    List(Vec<Value>),
    Table(Vec<(String, Value)>),
    Date(String),
}

impl Value {
    /// Reads TOML value syntax. Anything else is text, since shells strip quotes.
    pub fn from_loose_text(text: &str) -> Self {
        match DeValue::parse(text).map(|value| Self::from_toml(value.get_ref())) {
            Ok(Self::Decimal(_) | Self::Table(_) | Self::Date(_)) | Err(_) => Self::Text(text.to_owned()),
            Ok(value) => value,
        }
    }

    pub(super) fn from_toml(value: &DeValue) -> Self {
        match value {
            DeValue::Boolean(flag) => Self::Flag(*flag),
            DeValue::Integer(number) => {
                Self::Integer(i128::from_str_radix(number.as_str(), number.radix()).unwrap_or(i128::MAX))
            }
            DeValue::String(text) => Self::Text(text.to_string()),
            DeValue::Array(items) => Self::List(items.iter().map(|item| Self::from_toml(item.get_ref())).collect()),
            DeValue::Float(number) => Self::Decimal(number.as_str().to_owned()),
            DeValue::Datetime(date) => Self::Date(date.to_string()),
            DeValue::Table(members) => Self::Table(
                members
                    .iter()
                    .map(|(key, value)| (key.get_ref().to_string(), Self::from_toml(value.get_ref())))
                    .collect(),
            ),
        }
    }

    /// A number too large for TOML becomes text, which every key that takes a number reads too.
    pub(super) fn to_toml(&self) -> toml::Value {
        match self {
            Self::Flag(flag) => (*flag).into(),
            Self::Integer(number) => i64::try_from(*number).map_or_else(|_| number.to_string().into(), Into::into),
            Self::Decimal(text) | Self::Text(text) | Self::Date(text) => text.as_str().into(),
            Self::List(items) => toml::Value::Array(items.iter().map(Self::to_toml).collect()),
            Self::Table(members) => {
                toml::Value::Table(members.iter().map(|(key, value)| (key.clone(), value.to_toml())).collect())
            }
        }
    }
}
