//! Reads a schema from a file of XML or JSON.

use super::options::Options;
use super::text::{TextDecoder, declared_encoding};
use super::{Error, Problem, Schema, xml};
use crate::dialect::{Covers, Endian, Format, Len, Prefix, Text, Width};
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
    pub(super) options: Options,
    tolerates_idle_options: bool,
}

/// A schema that was read, with the warnings about its file.
#[derive(Clone, Debug)]
pub struct Loaded {
    schema: Schema,
    warnings: Vec<Problem>,
    /// For XML, the header and the string format that it was given.
    pub(crate) assumed: Option<String>,
}

impl Loader {
    /// A loader that reads each language under its own dialect.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the id of a PDL file's first packet, which is otherwise 1.
    pub fn first_id(mut self, id: i64) -> Self {
        self.options.first_id = Some(id);
        self
    }

    /// Uses a dialect, such as `Mirror::FORMAT`, in place of the language's own. The other options
    /// change it further, whether you call them before or after this.
    pub fn dialect(mut self, format: Format) -> Self {
        self.options.dialect = Some(format);
        self
    }

    /// Sets the byte order, as [`Format::endian`] does.
    pub fn endian(mut self, endian: Endian) -> Self {
        self.options.endian = Some(endian);
        self
    }

    /// Sets the encoding of strings, as [`Format::text`] does.
    pub fn text(mut self, text: Text) -> Self {
        self.options.text = Some(text);
        self
    }

    /// Sets how the end of a string is found, as [`Format::len`] does.
    pub fn len(mut self, len: Len) -> Self {
        self.options.len = Some(len);
        self
    }

    /// Sets the prefix of arrays, lists and dictionaries. PDL's `<bytes>` keeps its i32, unless you
    /// choose another [`dialect`](Self::dialect).
    pub fn count(mut self, count: Prefix) -> Self {
        self.options.count = Some((count, false));
        self
    }

    /// As [`count`](Self::count), but the prefix holds one more, as with [`Format::nullable_count`].
    pub fn nullable_count(mut self, count: Prefix) -> Self {
        self.options.count = Some((count, true));
        self
    }

    /// Sets the parts of a frame's header, in the order in which they travel.
    ///
    /// ```
    /// use wire_core::dialect::{Covers, Width};
    /// use wire_core::schema::Loader;
    ///
    /// let loader = Loader::new().header(&[("length", Width::I32), ("id", Width::U16)]);
    /// let loaded = loader.length_covers(Covers::Rest).parse(br#"<PDL><packet name="Ping"></packet></PDL>"#)?;
    /// assert!(loaded.schema().to_json().contains(r#""length": "i32le""#));
    /// # Ok::<(), wire_core::schema::Error>(())
    /// ```
    ///
    /// One part must be named `id`, and one may be named `length`. Any other becomes a field of the
    /// header, which is 0 unless you set it.
    pub fn header(mut self, parts: &[(&str, Width)]) -> Self {
        self.options.header =
            Some(parts.iter().map(|&(name, width)| (name.into(), width)).collect());
        self
    }

    /// Sets what a frame's length counts.
    pub fn length_covers(mut self, covers: Covers) -> Self {
        self.options.covers = Some(covers);
        self
    }

    /// Sets whether readers skip the bytes after a message's last field, as
    /// [`#[wire(extensible)]`](macro@crate::Wire#extensible) does. By default, those are an error.
    pub fn extensible(mut self, is_extensible: bool) -> Self {
        self.options.is_extensible = is_extensible;
        self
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
        let Loaded { schema, warnings, assumed } = read_up_to_limit(path)
            .map_err(|error| Error::new([Problem::new(format!("cannot be read: {error}"))]))
            .and_then(|bytes| self.parse(&bytes))
            .map_err(|error| error.in_file(path))?;
        let warnings = warnings.into_iter().map(|warning| warning.in_file(path)).collect();
        Ok(Loaded { schema, warnings, assumed })
    }

    /// As [`load`](Self::load), for a file's contents. Errors and warnings name only the line.
    pub fn parse(&self, bytes: &[u8]) -> Result<Loaded, Error> {
        let (text, doubt) = decode(bytes).map_err(|problem| Error::new([problem]))?;
        let content = text.trim_start();
        let first_line = last_line(&text[..text.len() - content.len()]);
        match content.chars().next() {
            Some('{') => {
                let warnings = self.idle_options(None)?;
                Ok(Loaded { schema: Schema::from_json(&text)?, warnings, assumed: None })
            }
            Some('<') => {
                let file = xml::File::parse(content, first_line)?;
                let idle = self.idle_options(Some(file.language))?;
                let layout =
                    self.options.layout(file.language).map_err(|problem| Error::new([problem]))?;
                let (assumed, doubts) = (
                    Some(layout.summary()),
                    [doubt, layout.doubt()].into_iter().flatten().collect(),
                );
                let (schema, warnings) = file.import(layout)?;
                Ok(Loaded { schema, warnings: [idle, doubts, warnings].concat(), assumed })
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
        let options = self.options.names();
        let (idle, file) = match language {
            None => (&options[..], "a JSON schema, which states its whole layout"),
            Some(xml::Language::Messages) => {
                (&options[..1], "the `messages` language, where each message states its id")
            }
            Some(xml::Language::Pdl) => return Ok(Vec::new()),
        };
        let refuse = |name| Problem::new(format!("the option `{name}` does not apply to {file}"));
        let set = idle.iter().filter(|(_, is_set)| *is_set);
        let problems: Vec<Problem> = set.map(|(name, _)| refuse(name)).collect();
        if problems.is_empty() || self.tolerates_idle_options {
            Ok(problems)
        } else {
            Err(Error::new(problems))
        }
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
