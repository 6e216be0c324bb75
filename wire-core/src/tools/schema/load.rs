//! Reads a schema from a file of XML or JSON.

use super::text::{TextDecoder, declared_encoding};
use super::{Error, Problem, Schema, xml};
use crate::dialect::{Format, Prefix, Text};
use encoding_rs::{Encoding, UTF_8};
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const MAX_FILE_MIB: usize = 16;
const MAX_FILE_SIZE: usize = MAX_FILE_MIB << 20;

/// Reads a schema from XML, in the `messages` or `PDL` language, or from the JSON that
/// [`Schema::to_json`] writes. Its options say what an XML file cannot; one that does not apply to
/// the file is an error.
///
/// ```
/// use wire_core::schema::Loader;
///
/// let xml = br#"<PDL><packet name="C_Chat"><string name="text"/></packet></PDL>"#;
/// let loaded = Loader::new().first_id(1001).parse(xml)?;
/// assert!(loaded.schema().to_json().contains(r#""id": 1001"#));
/// # Ok::<(), wire_core::schema::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    first_id: Option<i64>,
    text: Option<Text>,
    count: Option<Prefix>,
    length_includes_header: Option<bool>,
    tolerates_idle_options: bool,
}

/// A schema that was read, with the warnings about its file.
#[derive(Clone, Debug)]
pub struct Loaded {
    schema: Schema,
    warnings: Vec<Problem>,
}

impl Loader {
    /// A loader that reads each language under its own dialect.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the id of a PDL file's first packet, which is otherwise 1.
    pub fn first_id(self, id: i64) -> Self {
        Self { first_id: Some(id), ..self }
    }

    /// Sets the encoding of strings, as [`Format::text`] does.
    pub fn text(self, text: Text) -> Self {
        Self { text: Some(text), ..self }
    }

    /// Sets the prefix of arrays, lists and dictionaries. PDL's `<bytes>` keeps its i32.
    pub fn count(self, count: Prefix) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Sets whether a frame's length counts its header as well as its body.
    pub fn length_includes_header(self, includes: bool) -> Self {
        Self { length_includes_header: Some(includes), ..self }
    }

    /// Makes an option that does not apply a warning, for when it is meant for another file.
    #[cfg(feature = "cli")]
    pub(crate) fn tolerate_idle_options(self) -> Self {
        Self { tolerates_idle_options: true, ..self }
    }

    /// Reads the file at `path`, which is at most 16 MiB. Its encoding is that of its byte order
    /// mark, or else the one that its XML declares, or else UTF-8. The error lists every mistake,
    /// in the order of their lines.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Loaded, Error> {
        let path = path.as_ref();
        let Loaded { schema, warnings } = read_up_to_limit(path)
            .map_err(|error| Error::new([Problem::new(format!("cannot be read: {error}"))]))
            .and_then(|bytes| self.parse(&bytes))
            .map_err(|error| error.in_file(path))?;
        let warnings = warnings.into_iter().map(|warning| warning.in_file(path)).collect();
        Ok(Loaded { schema, warnings })
    }

    /// As [`load`](Self::load), for a file's contents. Errors and warnings name only the line.
    pub fn parse(&self, bytes: &[u8]) -> Result<Loaded, Error> {
        let (text, doubt) = decode(bytes).map_err(|problem| Error::new([problem]))?;
        let content = text.trim_start();
        let first_line = last_line(&text[..text.len() - content.len()]);
        match content.chars().next() {
            Some('{') => {
                let warnings = self.idle_options(None)?;
                Ok(Loaded { schema: Schema::from_json(&text)?, warnings })
            }
            Some('<') => {
                let file = xml::File::parse(content, first_line)?;
                let idle = self.idle_options(Some(file.language))?;
                let format = self.adjust(file.language.format());
                let (schema, warnings) = file.import(format, self.first_id.unwrap_or(1))?;
                Ok(Loaded { schema, warnings: [idle, Vec::from_iter(doubt), warnings].concat() })
            }
            Some(first) => {
                let message =
                    format!("starts with `{first}`, but XML starts with `<` and JSON with `{{`");
                Err(Error::new([Problem::new(message).at_line(first_line)]))
            }
            None => Err(Error::new([Problem::new("the file is empty")])),
        }
    }

    /// Refuses, or warns of, each option that cannot apply to XML in `language` or, without one, to JSON.
    fn idle_options(&self, language: Option<xml::Language>) -> Result<Vec<Problem>, Error> {
        let options = [
            ("first-id", self.first_id.is_some()),
            ("text", self.text.is_some()),
            ("count", self.count.is_some()),
            ("length-includes-header", self.length_includes_header.is_some()),
        ];
        let (idle, file) = match language {
            None => (&options[..], "a JSON schema, which states its whole layout"),
            Some(xml::Language::Messages) => {
                (&options[..1], "the `messages` language, where each message states its id")
            }
            Some(xml::Language::Pdl) => return Ok(Vec::new()),
        };
        let refuse = |name| Problem::new(format!("the option `{name}` does not apply to {file}"));
        let given = idle.iter().filter(|(_, is_given)| *is_given);
        let problems: Vec<Problem> = given.map(|(name, _)| refuse(name)).collect();
        if problems.is_empty() || self.tolerates_idle_options {
            Ok(problems)
        } else {
            Err(Error::new(problems))
        }
    }

    fn adjust(&self, format: Format) -> Format {
        let format = self.text.map_or(format, |text| format.text(text));
        let format = self.count.map_or(format, |count| format.count(count));
        self.length_includes_header.map_or(format, |yes| format.length_includes_header(yes))
    }
}

impl Loaded {
    /// The schema.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The schema, without the warnings.
    pub fn into_schema(self) -> Schema {
        self.schema
    }

    /// The places where an existing client may disagree with the file as it is written, in order.
    /// Each displays as `file:line: message`.
    pub fn warnings(&self) -> impl Iterator<Item = impl fmt::Display + fmt::Debug> {
        self.warnings.iter()
    }
}

/// Stops one byte past the limit, since a pipe or device may never end.
fn read_up_to_limit(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text of a file, with `\n` at the end of each line, and a warning if it may be misread.
fn decode(bytes: &[u8]) -> Result<(String, Option<Problem>), Problem> {
    if bytes.len() > MAX_FILE_SIZE {
        return Err(Problem::new(format!("the file is over the limit of {MAX_FILE_MIB} MiB")));
    }
    let label = declared_encoding(bytes).unwrap_or(b"utf-8");
    // A declaration that can be read as ASCII is not UTF-16, whatever it says.
    let encoding = Encoding::for_label_no_replacement(label).map(Encoding::output_encoding);
    let mut text = String::new();
    let result = TextDecoder::for_encoding(encoding.unwrap_or(UTF_8)).push(bytes, true, &mut text);
    let label = String::from_utf8_lossy(label);
    let about_declaration = |message: String| {
        Problem::new(message).at_line(last_line(&text[..text.len() - text.trim_start().len()]))
    };
    let cure = "if the file is saved as UTF-8, declare `encoding=\"utf-8\"`";
    match (encoding.map(|encoding| encoding == UTF_8), result) {
        (None, _) => Err(about_declaration(format!(
            "the encoding `{label}` is not supported: declare the one that the file is saved in, \
            such as `utf-8`, `gbk`, `big5`, `euc-kr`, `shift_jis` or `windows-1252`"
        ))),
        (Some(true), Err(cause)) => Err(Problem::new(cause).at_line(last_line(&text))),
        (Some(false), Err(_)) => {
            let message =
                format!("the text here is not `{label}`, which the file declares: {cure}");
            Err(Problem::new(message).at_line(last_line(&text)))
        }
        (Some(false), Ok(())) if !bytes.is_ascii() && str::from_utf8(bytes).is_ok() => {
            let doubt = about_declaration(format!(
                "the file is read as `{label}`, which it declares, but it is also valid UTF-8: {cure}"
            ));
            Ok((text, Some(doubt)))
        }
        (Some(_), Ok(())) => Ok((text, None)),
    }
}

fn last_line(text: &str) -> usize {
    1 + text.matches('\n').count()
}
