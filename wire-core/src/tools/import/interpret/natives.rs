//! The calls of .NET that are the end of the line: all other code is followed down to these.

use super::calls::Arguments;
use super::value::{Kind, PathEnd, Value, View};
use super::{Flow, Form, Label, Machine, Node, Run, Term};
use crate::describe::{Encoding, Side};
use crate::dialect::{BaseData, Dialect, Endian, Text};
use crate::tools::import::names::{Member, Ty};
use crate::tools::import::syntax::{Method, Name, TypeRef};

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

fn bytes(view: View) -> Value {
    Value::new(Kind::Bytes(view), Ty::bytes())
}

impl Machine<'_> {
    fn int_of(&self, value: &Value) -> Term {
        value.term().unwrap_or(Term::NULL)
    }

    pub(super) fn text_of(&self, value: &Value) -> String {
        if let Node::Text(text) = &*self.terms.node(self.int_of(value)) {
            text.to_string()
        } else {
            String::new()
        }
    }

    /// The bytes of `value` from `range[0]`, and `range[1]` of them. An array of numbers has bytes too.
    fn part(&mut self, value: &Value, range: &[Value]) -> Option<View> {
        let view = value.view().or_else(|| self.memory_of(value))?;
        Some(if range.is_empty() {
            view
        } else {
            self.slice(view, self.int_of(&range[0]), range.get(1).map(|len| self.int_of(len)))
        })
    }

    fn memory_of(&mut self, array: &Value) -> Option<View> {
        let ty = array.term().map(|term| self.terms.made_as(term).unwrap_or(array.ty.clone()))?;
        ty.item().filter(|item| item.size().is_some())?;
        self.call_known("BytesOf", &[Value { ty, ..array.clone() }]).ok()?.view()
    }

    pub(super) fn native_constant(&mut self, ty: &Ty, name: &str) -> Option<Value> {
        let range = ty.integer().map(|int| int.range());
        let term = match (&*ty.to_string(), name) {
            ("BitConverter", "IsLittleEndian") => return Some(Value::test(Term::ONE)),
            ("string", "Empty") => self.terms.of(Node::Text("".into())),
            ("Guid", "Empty") | ("float" | "double", "MinValue" | "MaxValue") => self.new_term([]),
            (_, "MinValue") => self.terms.int(*range?.start()),
            (_, "MaxValue") => self.terms.int(*range?.end()),
            (_, "Empty") if ty.is_bytes() => return Some(bytes(self.new_buffer(Term::ZERO))),
            _ => return None,
        };
        Some(Value::of(term, ty.clone()))
    }

    /// A property of one of .NET's types, or of a type that is not known.
    pub(super) fn native_member(&mut self, holder: &Value, name: &Name) -> Value {
        let terms = self.terms;
        let is_sized = holder.view().is_some()
            || holder.ty == Ty::String
            || holder.ty.item().is_some()
            || holder.ty.external_name() == "Array";
        let ty = match (&holder.kind, &holder.ty, &**name) {
            (_, _, "Length" | "Count" | "LongLength") if is_sized || holder.ty == Ty::Unknown => {
                return Value {
                    path: PathEnd::named(holder.path.as_ref(), name, &Ty::INT),
                    ..Value::int(self.length(holder))
                };
            }
            (_, _, "IsEmpty") if is_sized => {
                return Value::test(terms.is_zero(self.length(holder)));
            }
            (&Kind::Bytes(view), _, "Array") => {
                return Value {
                    path: holder.path.clone(),
                    ..bytes(View { at: Term::ZERO, len: None, ..view })
                };
            }
            (Kind::Bytes(view), _, "Offset") => return Value::int(view.at),
            (Kind::Bytes(_), _, "Span") => {
                return Value { ty: Ty::external("Span", [Ty::BYTE]), ..holder.clone() };
            }
            (Kind::Type(ty), _, "FullName" | "Name")
                if ty.class().is_some() && ty.arguments().is_empty() =>
            {
                let full_name = ty
                    .class()
                    .filter(|_| &**name == "FullName")
                    .map_or(ty.to_string(), |class| class.full_name.clone());
                return Value::of(terms.of(Node::Text(full_name.into())), Ty::String);
            }
            (_, Ty::Nullable(_), "HasValue") => {
                return holder.derived(terms.not(self.is_null(holder)), Ty::Bool);
            }
            (_, Ty::Nullable(inner), "Value") => {
                return self.convert(holder.clone(), inner).unwrap_or_default();
            }
            (_, ty, "Keys" | "Values") if ty.is_map() => {
                return Value {
                    ty: Ty::external(
                        &format!("{name}Collection"),
                        [ty.arguments()[usize::from(&**name == "Values")].clone()],
                    ),
                    ..holder.clone()
                };
            }
            (_, ty, "Key" | "Value") if ty.external_name() == "KeyValuePair" => {
                ty.arguments().get(usize::from(&**name == "Value")).cloned().unwrap_or_default()
            }
            (_, _, "Capacity") if is_sized => Ty::INT,
            _ => Ty::Unknown,
        };
        let Some(term) = holder.term() else { return self.new_unknown(&ty, &[]) };
        let cell = self.field_cell(term, name, |this| {
            this.unknown(terms.of(Node::Member(term, name.clone())), &ty, None)
        });
        Value { path: PathEnd::named(holder.path.as_ref(), name, &ty), ..self.get(cell).clone() }
    }

    pub(super) fn create_native(&mut self, ty: &Ty, values: &[Value]) -> Option<Value> {
        let kind = match values {
            [array, range @ ..] if ty.is_view() && ty.is_bytes() => {
                Kind::Bytes(self.part(array, range).map(|view| self.slice(view, Term::ZERO, None))?)
            }
            [array] if *ty == Ty::Guid && array.view().is_some() => {
                let view = self.slice(array.view()?, Term::ZERO, Some(self.terms.int(16)));
                return Some(self.get_text(view, None));
            }
            [text]
                if *ty == Ty::Guid
                    || *ty == Ty::String
                    || ty.item().is_some() && text.term().is_some() && text.ty.item().is_some() =>
            {
                return Some(Value { ty: ty.clone(), ..text.clone() });
            }
            [array] if ty.is_bytes() && array.view().is_some() => {
                Kind::Bytes(self.duplicate(array, array.view()?))
            }
            _ if ty.item().is_some() && !ty.is_view() => {
                return Some(self.collection(ty, Vec::new()));
            }
            _ => return None,
        };
        Some(Value { path: values[0].path.clone(), ..Value::new(kind, ty.clone()) })
    }

    pub(super) fn call_native(
        &mut self,
        owner: &Ty,
        receiver: Option<&Value>,
        name: &str,
        types: &[Ty],
        values: &mut [Value],
    ) -> Run<Option<Value>> {
        Ok(match (receiver, &*owner.to_string()) {
            (Some(this), _) if this.view().is_some() => self.call_on_bytes(this, name, values)?,
            (Some(this), _) if this.ty.item().is_some() => {
                self.call_on_collection(this, name, values)?
            }
            (Some(this), _) => self.call_on_value(this, name, values)?,
            (None, "Known") => self.call_intrinsic(name, types, values)?,
            (
                None,
                owner @ ("BitConverter" | "BinaryPrimitives" | "MemoryMarshal" | "Unsafe"
                | "IPAddress"),
            ) => self.call_on_numbers(owner, name, types, values),
            (None, "Array" | "Buffer") => self.call_on_arrays(name, types, values),
            (None, owner) => self.call_static(owner, name, types, values)?,
        })
    }

    fn call_on_numbers(
        &mut self,
        owner: &str,
        name: &str,
        types: &[Ty],
        values: &mut [Value],
    ) -> Option<Value> {
        let endian = if name.ends_with("BigEndian") { Endian::Big } else { Endian::Little };
        let stem = name
            .trim_start_matches("Try")
            .trim_end_matches("BigEndian")
            .trim_end_matches("LittleEndian")
            .trim_end_matches("Unaligned");
        let verb = ["Write", "Read", "To", "GetBytes"]
            .into_iter()
            .find(|verb| stem.starts_with(verb))
            .unwrap_or(stem);
        let ty = Ty::primitive(&stem[verb.len()..]).or(types.first().cloned());
        // .NET has no overload for these, so C# widens them.
        let widened = |value: &Value| match value.ty {
            Ty::Int(int) if int.size == 1 && owner == "BitConverter" => {
                Value { ty: Ty::primitive("short").unwrap_or_default(), ..value.clone() }
            }
            _ => value.clone(),
        };
        Some(match (verb, &mut *values) {
            ("GetBytes", [value]) => bytes(self.bytes_of(&widened(value), endian)),
            ("Write", [target, value]) => {
                let value = self.convert(widened(value), &ty.unwrap_or_default()).ok()?;
                let source = self.bytes_of(&value, endian);
                self.copy(&value, source, target.view()?);
                Value::test(Term::ONE)
            }
            ("Read", [source, out]) if name.starts_with("Try") => {
                *out = self.get_number(source.view()?, &ty?, endian);
                Value::test(Term::ONE)
            }
            ("Read" | "To", [source, at @ ..]) if ty != Some(Ty::String) => {
                let view = self.part(source, at)?;
                self.get_number(view, &ty?, endian)
            }
            ("ReverseEndianness" | "HostToNetworkOrder" | "NetworkToHostOrder", [value]) => {
                // `IPAddress` has them only for signed integers.
                let wider = ["short", "int", "long"]
                    .into_iter()
                    .filter_map(Ty::primitive)
                    .find(|ty| value.ty == *ty || value.ty.widens_to(ty));
                let (term, ty) = (
                    value.term()?,
                    wider.filter(|_| owner == "IPAddress").unwrap_or(value.ty.clone()),
                );
                self.homes.swapped.insert(term);
                let is_read = matches!(*self.terms.node(term), Node::Read { .. });
                let is_same_size = !is_read || ty.size() == value.ty.size();
                let swapped = if is_read { term } else { self.terms.of(Node::Swapped(term)) };
                is_same_size
                    .then(|| Value { label: value.label.clone(), ..value.derived(swapped, ty) })?
            }
            (_, [value]) if name.contains("Bits") => {
                let to = Ty::primitive(name.rsplit_once("To")?.1.trim_end_matches("Bits"))?;
                self.reinterpret(value, &to)
            }
            _ => return None,
        })
    }

    fn call_on_arrays(&mut self, name: &str, types: &[Ty], values: &mut [Value]) -> Option<Value> {
        match (name, &mut *values) {
            ("Copy", [source, target, len]) => {
                let from = self.slice(source.view()?, Term::ZERO, Some(self.int_of(len)));
                self.copy(source, from, target.view()?);
            }
            ("Copy" | "ConstrainedCopy" | "BlockCopy", [source, from, target, to, len])
                if name == "BlockCopy" || source.view().is_some() =>
            {
                let len = if source.view().is_some() {
                    len.clone()
                } else {
                    Value::int(self.under_the_facts(self.int_of(len)))
                };
                let from = self.part(source, &[from.clone(), len])?;
                match target.view() {
                    Some(view) => {
                        let to = self.slice(view, self.int_of(to), None);
                        self.copy(source, from, to);
                    }
                    None => {
                        let ty = self
                            .terms
                            .made_as(target.term()?)
                            .filter(|_| to.term() == Some(Term::ZERO))?;
                        self.call_known("Fill", &[Value { ty, ..target.clone() }, bytes(from)])
                            .ok()?;
                    }
                }
            }
            ("Resize", [array, len]) => self.resize(array.view()?, self.int_of(len)),
            ("Reverse", [array, range @ ..]) => {
                self.part(array, range).map(|view| self.reverse(view))?
            }
            ("Clear", [array, range @ ..]) => {
                self.part(array, range).map(|view| self.clear(view))?
            }
            ("ByteLength", [array]) => {
                return self.part(array, &[]).map(|view| Value::int(self.len(view)));
            }
            ("Empty", []) => {
                return Some(
                    self.collection(&Ty::Array(types.first()?.clone().into()), Vec::new()),
                );
            }
            _ => return None,
        }
        Some(Value::default())
    }

    fn clear(&mut self, view: View) {
        let whole = View { at: Term::ZERO, len: None, ..view };
        if self.len(view) == self.len(whole) {
            self.set_log(self.buffers[&view.buffer].log, super::Log::default());
        } else {
            self.put(view, vec![self.piece(Form::Gap, self.len(view))]);
        }
    }

    fn call_on_bytes(
        &mut self,
        this: &Value,
        name: &str,
        values: &mut [Value],
    ) -> Run<Option<Value>> {
        let (terms, Some(view)) = (self.terms, this.view()) else { return Ok(None) };
        let like = |view: View, ty: Ty| Value {
            path: this.path.clone(),
            ..Value::new(Kind::Bytes(view), ty)
        };
        let (len, span) = (
            self.len(view),
            Ty::external(if name == "AsMemory" { "Memory" } else { "Span" }, [Ty::BYTE]),
        );
        let joined = |machine: &mut Self, at: Term, added: Vec<super::Piece>| {
            let (head, tail) =
                (machine.slice(view, Term::ZERO, Some(at)), machine.slice(view, at, None));
            [machine.contents(head), added, machine.contents(tail)].concat()
        };
        Ok(Some(match (name, &mut *values) {
            ("Slice" | "AsSpan" | "AsMemory" | "Skip", range) => {
                let part = self.slice(
                    view,
                    range.first().map_or(Term::ZERO, |at| self.int_of(at)),
                    range.get(1).map(|len| self.int_of(len)),
                );
                like(part, if name == "Slice" { this.ty.clone() } else { span })
            }
            ("Take", [count]) => like(self.slice(view, Term::ZERO, Some(self.int_of(count))), span),
            ("ToArray" | "Clone" | "ToList" | "GetRange", range) => {
                let Some(part) = self.part(this, range) else { return Ok(None) };
                like(
                    self.duplicate(this, part),
                    if name == "ToArray" || name == "Clone" {
                        Ty::bytes()
                    } else {
                        Ty::external("List", [Ty::BYTE])
                    },
                )
            }
            ("CopyTo" | "TryCopyTo", [target, at @ ..])
                if target.view().is_some() && at.len() < 2 =>
            {
                self.part(target, at).inspect(|&target| self.copy(this, view, target));
                Value::test(Term::ONE)
            }
            ("Add", [value]) => {
                self.store_item(this, None, value.clone()).map(|()| Value::default())?
            }
            ("AddRange", [added]) if added.view().is_some() => {
                let (end, source) = (self.slice(view, len, None), added.view().unwrap_or(view));
                self.copy(added, source, end);
                self.resize(view, terms.add(len, self.len(source)));
                Value::default()
            }
            ("Insert" | "InsertRange", [at, added]) => {
                let source = added.view().unwrap_or_else(|| {
                    self.bytes_of(&Value { ty: Ty::BYTE, ..added.clone() }, Endian::Little)
                });
                let added = self.contents(source);
                let pieces = joined(self, self.int_of(at), added);
                self.refill(view, pieces);
                Value::default()
            }
            ("Concat", [added]) if added.view().is_some() => {
                let added = self.contents(added.view().unwrap_or(view));
                let pieces = joined(self, len, added);
                like(self.buffer_of(pieces), span)
            }
            ("Clear", []) if !this.ty.is_view() => {
                (self.refill(view, Vec::new()), Value::default()).1
            }
            ("Clear", []) => (self.clear(view), Value::default()).1,
            // The list that a stream is collected in drops each frame that is done.
            ("RemoveRange", [at, count]) if at.term() == Some(Term::ZERO) => {
                self.part(this, &[at.clone(), count.clone()]);
                let rest = self.slice(view, self.int_of(count), None);
                let pieces = self.contents(rest);
                (self.refill(view, pieces), Value::default()).1
            }
            ("Reverse", []) => {
                let target =
                    if matches!(this.ty, Ty::Array(_)) { self.duplicate(this, view) } else { view };
                self.reverse(target);
                like(target, span)
            }
            ("Count", []) | ("GetLength", [_]) => Value::int(len),
            ("GetLowerBound", [_]) => Value::int(Term::ZERO),
            ("GetUpperBound", [_]) => Value::int(terms.minus(len, Term::ONE)),
            _ => return Ok(None),
        }))
    }

    fn call_on_value(
        &mut self,
        this: &Value,
        name: &str,
        values: &mut [Value],
    ) -> Run<Option<Value>> {
        Ok(Some(match (&this.ty, name, &mut *values) {
            (Ty::Guid, "ToByteArray", []) => bytes(self.bytes_of(this, Endian::Little)),
            (Ty::Guid, "TryWriteBytes", [target]) => {
                return Ok(self.call_on_numbers(
                    "Guid",
                    "Write",
                    &[],
                    &mut [target.clone(), this.clone()],
                ));
            }
            (Ty::Guid, "ToString", format) => {
                let format = format.first().map_or(String::new(), |format| self.text_of(format));
                let text = self
                    .terms
                    .of(Node::Member(self.int_of(this), format!("ToString{format}").into()));
                let length = [("", 36), ("D", 36), ("N", 32)]
                    .into_iter()
                    .find(|each| each.0.eq_ignore_ascii_case(&format));
                self.outcome.known.extend(length.iter().flat_map(|each| {
                    [Node::Length(text), Node::ByteCount(text)]
                        .map(|size| (self.terms.of(size), each.1))
                }));
                this.derived(text, Ty::String)
            }
            (Ty::String, "ToString", []) => this.clone(),
            (Ty::String, "TrimEnd" | "Trim", _)
                if self.input.text_lengths.contains_key(&self.int_of(this)) =>
            {
                this.clone()
            }
            (
                Ty::String,
                "Substring" | "Trim" | "TrimEnd" | "TrimStart" | "ToLower" | "ToUpper" | "Replace"
                | "PadRight" | "PadLeft",
                _,
            ) => self.new_unknown(&Ty::String, std::slice::from_ref(this)),
            (Ty::Nullable(inner), "GetValueOrDefault", _) => self.convert(this.clone(), inner)?,
            (_, "ToString", []) if matches!(this.kind, Kind::Type(_)) => {
                self.native_member(this, &"FullName".into())
            }
            (_, "GetType", []) => Value::new(
                Kind::Type(
                    Some(self.runtime_type(this)?).filter(|found| found.1).unwrap_or_default().0,
                ),
                Ty::Unknown,
            ),
            (_, "Equals", [other]) => Value::test(self.equal(this, other)),
            (_, "HasFlag", [flag]) => {
                let masked = self.operate(this, "&", flag);
                Value::test(
                    self.terms.is_zero(self.terms.minus(self.int_of(&masked), self.int_of(flag))),
                )
            }
            _ => return Ok(None),
        }))
    }

    fn call_static(
        &mut self,
        owner: &str,
        name: &str,
        types: &[Ty],
        values: &mut [Value],
    ) -> Run<Option<Value>> {
        let terms = self.terms;
        Ok(Some(match (owner, name, &mut *values) {
            ("string", "IsNullOrEmpty", [text]) => text
                .derived(terms.or(self.is_null(text), terms.is_zero(self.length(text))), Ty::Bool),
            ("string", "Format" | "Join" | "Concat", values) => {
                self.new_unknown(&Ty::String, values)
            }
            ("Guid", "Parse", [text]) => Value { ty: Ty::Guid, ..text.clone() },
            ("Guid", "NewGuid", []) => self.new_unknown(&Ty::Guid, &[]),
            (_, "Parse", values) if Ty::primitive(owner).is_some() => {
                self.new_unknown(&Ty::primitive(owner).unwrap_or_default(), values)
            }
            ("Convert", _, [value])
                if value.ty.size().is_some()
                    && Ty::primitive(&name[2.min(name.len())..])
                        .is_some_and(|ty| ty.size().is_some()) =>
            {
                self.convert(value.clone(), &Ty::primitive(&name[2..]).unwrap_or_default())?
            }
            ("Math" | "Mathf" | "MathF", "Min" | "Max", [one, other])
                if one.ty.integer().is_some() && other.ty.integer().is_some() =>
            {
                let (sign, left, right) = (
                    if name == "Min" { "Min" } else { "Max" },
                    self.int_of(one),
                    self.int_of(other),
                );
                let ordered = [(left, right), (right, left)]
                    .into_iter()
                    .find(|(low, high)| terms.is_never_negative(terms.minus(*high, *low)));
                let term =
                    ordered.map_or(terms.of(Node::Operation(sign, left, right)), |(low, high)| {
                        if name == "Min" { low } else { high }
                    });
                one.derived(
                    term,
                    if one.ty.widens_to(&other.ty) { other.ty.clone() } else { one.ty.clone() },
                )
            }
            // Rounding and limits do not change what a number means.
            ("Math" | "Mathf" | "MathF", _, [value, ..]) if value.ty.size().is_some() => {
                let ty = if name.ends_with("ToInt") {
                    Ty::INT
                } else if owner == "Math"
                    && value.ty == Ty::Float(4)
                    && !["Abs", "Min", "Max", "Clamp"].contains(&name)
                {
                    Ty::Float(8)
                } else {
                    value.ty.clone()
                };
                let is_scaled = matches!(*terms.node(self.int_of(value)), Node::Scaled(..))
                    && ["Round", "Clamp", "Floor", "Truncate"]
                        .iter()
                        .any(|start| name.starts_with(start));
                if is_scaled {
                    value.derived(self.int_of(value), ty)
                } else {
                    self.new_unknown(&ty, std::slice::from_ref(value))
                }
            }
            ("Activator", "CreateInstance", values) if values.len() + types.len() == 1 => {
                let ty = values
                    .iter()
                    .find_map(
                        |value| if let Kind::Type(ty) = &value.kind { Some(ty) } else { None },
                    )
                    .or(types.first());
                let Some(ty) = ty.cloned() else { return Ok(None) };
                self.create(&ty, &[], &[], self.stack().line)?
            }
            _ => return Ok(None),
        }))
    }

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
    fn call_intrinsic(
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
            ("Refuse", [buffer, reason]) => {
                (self.spoil(buffer, &self.text_of(reason)), Value::default()).1
            }
            ("Bulk", [stream, buffer, added]) => {
                buffer
                    .view()
                    .zip(added.view())
                    .inspect(|&(buffer, added)| self.note_bulk(stream, buffer, added));
                Value::default()
            }
            ("Resize", [list, len]) => {
                (list.view().inspect(|&view| self.resize(view, self.int_of(len))), Value::default())
                    .1
            }
            ("IsAtMost", [one, other]) => Value::test(
                self.terms.int(self.terms.is_at_most(self.int_of(one), self.int_of(other)).into()),
            ),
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
            ("IsSame", [one, other]) => Value::test(self.terms.int(one.is_same(other).into())),
            ("Encode", [page, text]) => bytes(match self.encoding(page) {
                Some(encoding) => self.encode(text, encoding),
                None => self.buffer_of(vec![self.fault(NO_ENCODING)]),
            }),
            ("Decode", [page, source]) => match (self.encoding(page), source.view()) {
                (Some(encoding), Some(view)) => self.get_text(view, Some(encoding)),
                _ => {
                    (
                        self.log_input(Term::ZERO, self.fault(NO_ENCODING)),
                        self.new_unknown(&Ty::String, &[]),
                    )
                        .1
                }
            },
            _ => return self.call_reflection(name, values),
        }))
    }
}
