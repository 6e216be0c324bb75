//! Lua literals. Users' text gets into the dissector only through [`Lua::text`].

use std::fmt::{self, Write};

/// The source of a value.
#[derive(Clone)]
pub(super) struct Lua(String);

impl Lua {
    /// All that could end the string, or hide on the screen, is escaped.
    pub(super) fn text(text: &str) -> Self {
        let mut source = String::from('"');
        for character in text.chars() {
            let is_plain =
                character.is_alphanumeric() || character == ' ' || character.is_ascii_graphic();
            match is_plain && !matches!(character, '"' | '\\') {
                true => source.push(character),
                false => escape(character.encode_utf8(&mut [0; 4]).as_bytes(), &mut source),
            }
        }
        Self(source + "\"")
    }

    pub(super) fn bytes(bytes: &[u8]) -> Self {
        let mut source = String::from('"');
        escape(bytes, &mut source);
        Self(source + "\"")
    }

    pub(super) fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::table(items.into_iter().map(|item| item.0).collect())
    }

    pub(super) fn map(entries: impl IntoIterator<Item = (Self, Self)>) -> Self {
        Self::table(entries.into_iter().map(|(key, value)| format!("[{key}] = {value}")).collect())
    }

    /// Members that are `nil` or `false` are left out.
    pub(super) fn record<'a>(members: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let members =
            members.into_iter().filter(|(_, value)| !matches!(&value.0[..], "nil" | "false"));
        Self::table(members.map(|(key, value)| format!("{key} = {value}")).collect())
    }

    fn table(items: Vec<String>) -> Self {
        const LINE_WIDTH: usize = 120;
        if items.iter().map(|item| item.len() + 2).sum::<usize>() <= LINE_WIDTH {
            return Self(format!("{{{}}}", items.join(", ")));
        }
        // No literal has a line break of its own.
        let lines = items.iter().map(|item| format!("  {},\n", item.replace('\n', "\n  ")));
        Self(format!("{{\n{}}}", lines.collect::<String>()))
    }
}

fn escape(bytes: &[u8], source: &mut String) {
    bytes.iter().for_each(|byte| write!(source, "\\{byte:03}").expect("a string takes any text"));
}

impl fmt::Display for Lua {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<&str> for Lua {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}

impl<T: Into<Self>> From<Option<T>> for Lua {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self("nil".into()), Into::into)
    }
}

macro_rules! as_displayed {
    ($($ty:ty),*) => {$(
        impl From<$ty> for Lua {
            fn from(value: $ty) -> Self {
                Self(value.to_string())
            }
        }
    )*};
}

as_displayed!(bool, u8, usize, i64);

/// For a finite number, with all its digits.
impl From<f64> for Lua {
    fn from(value: f64) -> Self {
        Self(format!("{value:?}"))
    }
}

/// A Lua table with these members.
macro_rules! record {
    ($($key:ident: $value:expr),* $(,)?) => {
        Lua::record([$((stringify!($key), Lua::from($value))),*])
    };
}

pub(super) use record;
