//! What the models in `known/` call, because C# cannot say it.

use super::calls::Arguments;
use super::natives::bytes;
use super::value::{PathEnd, Value};
use super::{Flow, Label, Machine, Node, Run, Term};
use crate::describe::{Encoding, Side};
use crate::dialect::{BaseData, Dialect, Endian, Text};
use crate::tools::import::names::{Member, Ty};
use crate::tools::import::syntax::{Method, TypeRef};

/// By their numbers in Windows.
const ENCODINGS: [(i128, Text); 10] = [
    (65001, Text::Utf8),
    (1200, Text::Utf16Le),
    (20127, Text::Ascii),
    (28591, Text::Latin1),
    (1252, Text::Windows1252),
    (932, Text::ShiftJis),
    (936, Text::Gbk),
    (949, Text::EucKr),
    (51949, Text::EucKr),
    (950, Text::Big5),
];

fn page_of(name: &str) -> i128 {
    let names = [
        ("utf-8", 65001),
        ("utf-16", 1200),
        ("unicode", 1200),
        ("ascii", 20127),
        ("us-ascii", 20127),
        ("iso-8859-1", 28591),
    ];
    let asian = [
        ("windows-1252", 1252),
        ("shift_jis", 932),
        ("gbk", 936),
        ("gb2312", 936),
        ("euc-kr", 949),
        ("ks_c_5601-1987", 949),
        ("big5", 950),
    ];
    names
        .iter()
        .chain(&asian)
        .find(|each| each.0.eq_ignore_ascii_case(name))
        .map_or(0, |each| each.1)
}

impl Machine<'_> {
    fn encoding(&self, page: &Value) -> Option<Encoding> {
        match self.terms.as_int(self.int_of(page))? {
            1201 => Some(Encoding::Utf16(Endian::Big)),
            page => ENCODINGS
                .iter()
                .find(|each| each.0 == page)
                .map(|each| BaseData::FORMAT.text(each.1).encoding()),
        }
    }

    /// The methods of `Known` that our models call, and that C# cannot say.
    pub(super) fn call_intrinsic(
        &mut self,
        name: &str,
        types: &[Ty],
        values: &mut [Value],
    ) -> Run<Option<Value>> {
        const NO_ENCODING: &str = "this encoding is not known, or depends on the machine";
        let side = |side: String| {
            [("client", Side::Client), ("server", Side::Server)]
                .into_iter()
                .find(|each| each.0 == side)
                .map(|each| each.1)
        };
        Ok(Some(match (name, &mut *values) {
            ("Any", []) => self.new_unknown(&types[0], &[]),
            ("As", [value]) => {
                let path = value
                    .path
                    .as_ref()
                    .map(|path| PathEnd::new(path.start.as_ref(), path.step.clone(), &types[0]));
                Value { path, ..self.new_unknown(&types[0], &[]) }
            }
            ("Id", [id]) => Value {
                label: Some(Label { is_id: true, ..id.label.clone().unwrap_or_default() }),
                ..id.clone()
            },
            ("Limit", [value, most]) => {
                let most = self.terms.as_int(self.int_of(most)).unwrap_or(0) as usize;
                let length = self.length(value);
                self.outcome.limits.extend([self.int_of(value), length].map(|term| (term, most)));
                value.clone()
            }
            ("Send", [frame, sender, transport]) => {
                self.emit(
                    frame,
                    Flow::Sent {
                        sender: side(self.text_of(sender)),
                        is_udp: self.text_of(transport) == "udp",
                    },
                );
                Value::default()
            }
            ("Incoming", [sender]) => {
                self.outcome.sender = side(self.text_of(sender));
                bytes(self.unknown_buffer(self.terms.of(Node::Named("incoming".into()))))
            }
            ("Keep", [bytes]) => {
                if let Some((source, _)) = bytes.view().and_then(|view| self.origin(view)) {
                    self.input.source.get_or_insert(source);
                }
                self.note_blob(bytes);
                Value::default()
            }
            ("Refuse", [buffer, reason]) => {
                self.spoil(buffer, &self.text_of(reason));
                Value::default()
            }
            ("Bulk", [buffer, added]) => {
                if let Some((buffer, added)) = buffer.view().zip(added.view()) {
                    self.note_bulk(buffer, added);
                }
                Value::default()
            }
            ("OwnStream", []) => self.games_stream().unwrap_or(Value::of(Term::NULL, Ty::Object)),
            ("Taken", []) => {
                self.input.is_a_stream |= self.own_stream().ty.to_string() != "MemoryStream";
                Value::default()
            }
            ("Begin", [buffer, added]) => {
                if let Some((buffer, added)) = buffer.view().zip(added.view()) {
                    self.note_put(buffer, added);
                }
                Value::default()
            }
            ("Flush", [buffer]) => {
                self.streams.flushed =
                    buffer.view().map(|view| self.log(self.buffers[&view.buffer].log));
                Value::default()
            }
            ("Appends", [buffer, at, added]) => {
                let (Some(view), Some(added)) = (buffer.view(), added.view()) else {
                    return Ok(None);
                };

                let (at, len) = (self.int_of(at), self.len(view));
                let appends =
                    at == len || self.terms.is_at_most(len, self.terms.add(at, self.len(added)));
                Value::test(self.terms.int(appends.into()))
            }
            ("Resize", [list, len]) => {
                if let Some(view) = list.view() {
                    self.resize(view, self.int_of(len));
                }
                Value::default()
            }
            ("Member", [holder]) => self.unknown(
                self.terms.of(Node::Member(self.int_of(holder), "".into())),
                &types[0],
                holder.path.clone(),
            ),
            ("Page", [name]) => Value::int(self.terms.int(page_of(&self.text_of(name)))),
            ("Default" | "UsualEncoding", []) => {
                let is_changed = |body: &Member<Method>| {
                    ["Unicode", "BigEndianUnicode", "UTF32", "GetEncoding", "UnicodeEncoding"]
                        .iter()
                        .any(|word| body.mentions(word))
                        && body.mentions.created.iter().any(|(ty, _)| {
                            ["BinaryWriter", "BinaryReader"].map(TypeRef::named).contains(ty)
                        })
                };
                let is_usual = name == "Default"
                    || *self.shared.libraries.has_usual_encoding.get_or_init(|| {
                        !self.program.bodies_with("Encoding").iter().any(is_changed)
                    });
                self.outcome
                    .assumed
                    .extend((name == "Default").then(|| "that `Encoding.Default` is UTF-8".into()));
                let class = self.resolve(&TypeRef::Named(
                    ["System", "Text", "Encoding"].map(Into::into).into(),
                    Vec::new(),
                ));
                let encoding = Value::of(self.make(&class), class);
                self.construct(
                    encoding.clone(),
                    Arguments::of(&[Value::int(self.terms.int(if is_usual { 65001 } else { 0 }))]),
                )
                .map(|()| encoding)?
            }
            ("IsNamed", [word]) => {
                let is_named = self.program.files_with(&self.text_of(word)).any(|file| {
                    !file.text.is_known
                        && !self.program.classes_in(file).iter().any(|class| class.is_in_library())
                });
                Value::test(self.terms.int(is_named.into()))
            }
            ("IsSame", [one, other]) => Value::test(self.terms.int(one.is_same(other).into())),
            ("Encode", [page, text]) => bytes(match self.encoding(page) {
                Some(encoding) => self.encode(text, encoding),
                None => self.buffer_of(vec![self.fault(NO_ENCODING)]),
            }),
            ("DecodeChar", [page, source]) => {
                let view = source.view().filter(|_| self.encoding(page) == Some(Encoding::Utf8));
                return Ok(view.and_then(|view| self.get_char(view)));
            }
            ("Decode", [page, source]) => match (self.encoding(page), source.view()) {
                (Some(encoding), Some(view)) => self.get_text(view, Some(encoding)),
                _ => {
                    self.log_input(Term::ZERO, self.fault(NO_ENCODING));
                    self.new_unknown(&Ty::String, &[])
                }
            },
            _ => return self.call_reflection(name, values),
        }))
    }
}
