//! The calls of .NET that are the end of the line: all other code is followed down to these.

use super::metadata::type_value;
use super::value::{Kind, PathEnd, Value, View};
use super::{Machine, Node, Run, Term};
use crate::dialect::Endian;
use crate::tools::import::names::Ty;
use crate::tools::import::syntax::{Expr, GRID, Name};

/// The members of `TypeCode`, from the one with the value 3.
const TYPE_CODES: [&str; 16] = [
    "bool", "char", "sbyte", "byte", "short", "ushort", "int", "uint", "long", "ulong", "float",
    "double", "decimal", "DateTime", "", "string",
];

pub(super) fn bytes(view: View) -> Value {
    Value::new(Kind::Bytes(view), Ty::bytes())
}

/// An item of a tuple has two names.
pub(super) fn cell_name(holder: &Ty, name: &Name) -> Name {
    holder.tuple_position(name).map_or(name.clone(), |at| format!("Item{}", at + 1).into())
}

/// The type that a method of `Math`, `MathF` or Unity's `Mathf` gives.
fn result_of_math(owner: &str, name: &str, values: &[Value]) -> Ty {
    let overloads: &[&str] = match (owner, name) {
        ("Mathf", "Abs" | "Min" | "Max" | "Clamp") => &["int", "float"],
        ("Math", "Abs") => &["sbyte", "short", "int", "long", "float", "double"],
        ("Math", "Min" | "Max" | "Clamp") => {
            &["sbyte", "byte", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"]
        }
        ("Mathf", "Approximately" | "IsPowerOfTwo") => return Ty::Bool,
        ("Mathf", "FloatToHalf") => return Ty::primitive("ushort").unwrap_or_default(),
        ("Math" | "MathF", "Sign" | "ILogB") => return Ty::INT,
        ("Math", "BigMul" | "DivRem") => return Ty::Unknown,
        _ if name.ends_with("ToInt") || name.ends_with("PowerOfTwo") => return Ty::INT,
        _ => return Ty::Float(if owner == "Math" { 8 } else { 4 }),
    };
    let takes_all = |ty: &Ty| values.iter().all(|value| value.ty == *ty || value.ty.widens_to(ty));
    overloads.iter().filter_map(|name| Ty::primitive(name)).find(takes_all).unwrap_or_default()
}

impl Machine<'_> {
    pub(super) fn int_of(&self, value: &Value) -> Term {
        value.term().unwrap_or(Term::NULL)
    }

    pub(super) fn text_of(&self, value: &Value) -> String {
        if let Node::Text(text) = &*self.terms.node(self.int_of(value)) {
            text.to_string()
        } else {
            String::new()
        }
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
                self.outcome.null_unless.insert(view.buffer, Term::ONE);
                return Value {
                    path: holder.path.clone(),
                    ..bytes(View { at: Term::ZERO, len: None, ..view })
                };
            }
            (Kind::Bytes(view), _, "Offset") => return Value::int(view.at),
            (Kind::Bytes(_), _, "Span") => {
                return Value { ty: Ty::external("Span", [Ty::BYTE]), ..holder.clone() };
            }
            (Kind::Type(Ty::Class(class, _)), _, "Namespace") => {
                return Value::of(
                    terms.of(Node::Text(class.decl().namespace.as_str().into())),
                    Ty::String,
                );
            }
            (Kind::Type(ty), _, "FullName" | "Name") => {
                self.note_named(ty);
                // An abstract class stands here for a type parameter.
                let text = ty
                    .full_name()
                    .filter(|_| ty.class().is_none_or(|class| !class.is_abstract()))
                    .map(|full| {
                        if &**name == "Name" {
                            full.rsplit(['.', '+']).next().unwrap_or_default().into()
                        } else {
                            full.into()
                        }
                    });
                return text.map_or_else(
                    || self.new_unknown(&Ty::String, &[]),
                    |text| Value::of(terms.of(Node::Text(text)), Ty::String),
                );
            }
            // `a?.b` is a plain number if `a` is known to be there.
            (_, ty, "Value") if ty.size().is_some() => return holder.clone(),
            (_, Ty::Nullable(_), "HasValue") => {
                return holder.derived(terms.not(self.is_null(holder)), Ty::Bool);
            }
            (_, Ty::Nullable(inner), "Value") => {
                return self.convert(holder.clone(), inner).unwrap_or_default();
            }
            (_, ty, "Writer" | "Reader") if ty.external_name() == "Channel" => {
                return Value { ty: Ty::external("Queue", ty.arguments()), ..holder.clone() };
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
            (_, ty, _) if ty.is_tuple() => ty
                .tuple_position(name)
                .and_then(|at| ty.arguments().get(at))
                .cloned()
                .unwrap_or_default(),
            (_, _, "Capacity") if is_sized => Ty::INT,
            (_, ty, "FullName" | "Name" | "AssemblyQualifiedName")
                if ty.external_name() == "Type" =>
            {
                Ty::String
            }
            _ => Ty::Unknown,
        };
        let Some(term) = holder.term() else { return self.new_unknown(&ty, &[]) };
        let key = cell_name(&holder.ty, name);
        let cell = self.field_cell(term, &key, |this| {
            this.unknown(terms.of(Node::Member(term, key.clone())), &ty, None)
        });
        let value = self.get(cell).clone();
        let value =
            if holder.ty.is_tuple() { self.convert(value, &ty).unwrap_or_default() } else { value };
        Value { path: PathEnd::named(holder.path.as_ref(), name, &ty), ..value }
    }

    pub(super) fn create_native(&mut self, ty: &Ty, values: &[Value]) -> Option<Value> {
        let kind = match values {
            [inner, ..] if ty.external_name() == "BufferedStream" => return Some(inner.clone()),
            [] | [Value { kind: Kind::Term(Term::NULL), .. }] if ty.is_view() => {
                return Some(Value::of(Term::NULL, ty.clone()));
            }
            [array, range @ ..] if ty.is_view() && ty.is_bytes() => {
                Kind::Bytes(self.part(array, range).map(|view| self.slice(view, Term::ZERO, None))?)
            }
            [size, _, ..] if ty.is_bytes() && ty.external_name() == "NativeArray" => {
                Kind::Bytes(match size.view() {
                    Some(view) => self.duplicate(size, view),
                    None => self.new_buffer(size.term()?),
                })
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
        if let (Some(array), "GetLength", [at]) = (receiver, name, &*values)
            && let Some(at) = self.terms.as_int(self.int_of(at))
            && array.ty.external_name() == GRID
        {
            let (cell, name) =
                (self.dimension(array, at), if at == 0 { "rows" } else { "columns" });
            return Ok(Some(Value {
                path: PathEnd::named(
                    array.path.as_ref().and_then(|path| path.start.as_ref()),
                    name,
                    &Ty::INT,
                ),
                ..self.get(cell).clone()
            }));
        }
        if let Some(this) = receiver
            && let Some(result) = self.call_on_classes(this, name, types, values)?
        {
            return Ok(Some(result));
        }
        if let (Some(items), "Select" | "SelectMany" | "ConvertAll", [each]) =
            (receiver, name, &*values)
            && items.view().is_none()
            && let Some(result) = self.select(items, name, each)?
        {
            return Ok(Some(result));
        }
        Ok(match (receiver, &*owner.to_string()) {
            (Some(this), _) if this.view().is_some() => self.call_on_bytes(this, name, values)?,
            (Some(this), _) if this.ty.item().is_some() => {
                self.call_on_collection(this, name, values)?
            }
            (Some(Value { kind: Kind::Type(ty), .. }), _)
                if !["ToString", "Equals"].contains(&name) =>
            {
                self.call_on_type(ty, name, types, values)?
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
            (Ty::String, "ToString" | "AsSpan", []) => this.clone(),
            (Ty::String, "PadRight", [width, pad @ ..]) => {
                let (padded, width) = (
                    self.new_unknown(&Ty::String, std::slice::from_ref(this)),
                    self.terms.as_int(self.int_of(width)),
                );
                self.outcome.known.extend(width.map(|width| {
                    (self.terms.of(Node::Length(padded.term().unwrap_or(Term::NULL))), width)
                }));
                let has_zeros = pad.first().and_then(Value::term) == Some(Term::ZERO);
                self.outcome.has_spaces.insert(self.int_of(&padded), !has_zeros);
                padded
            }
            (Ty::String, "ToCharArray", []) => {
                Value { ty: Ty::Array(Ty::Char.into()), ..this.clone() }
            }
            (Ty::String, "TrimEnd" | "Trim", pads)
                if self.input.text_lengths.contains_key(&self.int_of(this)) =>
            {
                let is_a_space = |pad: &Value| pad.term() == Some(self.terms.int(32));
                let only_spaces = pads.iter().all(is_a_space);
                *self.outcome.has_spaces.entry(self.int_of(this)).or_insert(true) &= only_spaces;
                this.clone()
            }
            (
                Ty::String,
                "Substring" | "Trim" | "TrimEnd" | "TrimStart" | "ToLower" | "ToUpper" | "Replace"
                | "PadLeft",
                _,
            ) => self.new_unknown(&Ty::String, std::slice::from_ref(this)),
            (Ty::Nullable(inner), "GetValueOrDefault", _) => self.convert(this.clone(), inner)?,
            (_, "ToString", []) if matches!(this.kind, Kind::Type(_)) => {
                self.native_member(this, &"FullName".into())
            }
            (_, "GetType", []) => Value::new(
                Kind::Type(
                    Some(self.runtime_type(this)?)
                        .filter(|(ty, is_exact)| {
                            *is_exact
                                || ty.size().is_some()
                                || *ty == Ty::String
                                || ty.class().is_some_and(|class| {
                                    !class.is_abstract() && self.program.heirs(class).is_empty()
                                })
                        })
                        .unwrap_or_default()
                        .0,
                ),
                Ty::Unknown,
            ),
            (_, "ConfigureAwait" | "AsTask" | "GetAwaiter" | "GetResult", _) => this.clone(),
            (ty, "GetTypeCode", []) => {
                return self.call_static("Type", name, &[], &mut [type_value(ty.clone())]);
            }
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
            ("string", "Format" | "Join" | "Concat", values)
                if values.iter().any(|value| self.text_of(value).contains('\0')) =>
            {
                Value::of(terms.of(Node::Operation("joined", Term::NULL, Term::NULL)), Ty::String)
            }
            ("string", "Format" | "Join" | "Concat", values) => {
                self.new_unknown(&Ty::String, values)
            }
            ("Guid", "Parse", [text]) => Value { ty: Ty::Guid, ..text.clone() },
            ("Marshal", "SizeOf", values) => {
                let of = |value: &Value| value.as_type().unwrap_or(&value.ty).clone();
                let Some(size) = values
                    .first()
                    .map(of)
                    .or(types.first().cloned())
                    .and_then(|ty| self.marshalled_size(&ty))
                else {
                    return Ok(None);
                };
                Value::int(terms.size(size))
            }
            (_, "CreateChecked" | "CreateTruncating", [value])
                if Ty::primitive(owner).is_some() =>
            {
                self.convert(value.clone(), &Ty::primitive(owner).unwrap_or_default())?
            }
            ("decimal" | "Decimal", "GetBits", [value]) => {
                let parts = (0..4)
                    .map(|_| self.new_unknown(&Ty::INT, std::slice::from_ref(value)))
                    .collect();
                self.collection(&Ty::Array(Ty::INT.into()), parts)
            }
            ("Enumerable", "Repeat", [zero, count])
                if zero.ty == Ty::BYTE && zero.term() == Some(Term::ZERO) =>
            {
                bytes(self.new_buffer(self.int_of(count)))
            }
            ("Enumerable", "Range", [_, count]) => self.list_of(&Ty::INT, self.int_of(count)),
            ("Type", "GetTypeCode", [Value { kind: Kind::Type(ty), .. }]) => {
                let Some(code) =
                    TYPE_CODES.iter().position(|name| Ty::primitive(name).as_ref() == Some(ty))
                else {
                    return Ok(None);
                };
                Value::int(terms.size(code + 3))
            }
            ("Enum", "GetValues" | "GetNames", values) => {
                let stated = values.iter().find_map(Value::as_type);
                let Some(class) = stated.or(types.first()).and_then(Ty::as_enum) else {
                    return Ok(None);
                };
                let (count, item) = (
                    class.ty().fields().len(),
                    if name == "GetNames" { Ty::String } else { class.ty() },
                );
                self.list_of(&item, terms.size(count))
            }
            ("Convert", "ChangeType", [value, Value { kind: Kind::Type(ty), .. }]) => {
                self.convert(value.clone(), ty)?
            }
            ("BitOperations", "LeadingZeroCount", [value]) => {
                let Some((bits, size)) = terms.as_int(self.int_of(value)).zip(value.ty.size())
                else {
                    return Ok(None);
                };
                Value::int(
                    terms.size((bits.leading_zeros() as usize + 8 * size).saturating_sub(128)),
                )
            }
            ("Attribute", _, [Value { kind: Kind::Type(ty), .. }, rest @ ..]) => {
                return self.call_on_type(ty, name, types, rest);
            }
            ("Enum", "Parse", [.., text]) if text.ty == Ty::String => {
                let member = self.text_of(text).into();
                let ty = values[0].as_type().or(types.first()).cloned().unwrap_or_default();
                return self
                    .declared_member(&ty, None, &member, &Expr::Null)
                    .map(|found| self.value_of(found))
                    .transpose();
            }
            ("GCHandle", "Alloc", [array, ..]) if array.view().is_some() => {
                Value { ty: Ty::external(owner, []), ..array.clone() }
            }
            ("Marshal", "AllocHGlobal", [size]) => Value {
                ty: Ty::external("IntPtr", []),
                ..bytes(self.new_buffer(self.int_of(size)))
            },
            ("Marshal", "Copy", [array, from, pointer, len])
                if from.ty.integer().is_some() && pointer.view().is_some() =>
            {
                let values = &mut [
                    array.clone(),
                    from.clone(),
                    pointer.clone(),
                    Value::int(Term::ZERO),
                    len.clone(),
                ];
                return Ok(self.call_on_arrays("Copy", &[], values));
            }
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
            ("Convert", _, [value])
                if Ty::primitive(&name[2.min(name.len())..]).is_some()
                    && value.view().is_none() =>
            {
                self.new_unknown(
                    &Ty::primitive(&name[2..]).unwrap_or_default(),
                    std::slice::from_ref(value),
                )
            }
            ("Math" | "Mathf" | "MathF", "Min" | "Max", [one, other])
                if one.ty.integer().is_some() && other.ty.integer().is_some() =>
            {
                let (sign, left, right) = (
                    if name == "Min" { "Min" } else { "Max" },
                    self.int_of(one),
                    self.int_of(other),
                );
                // `Max(0, size - 1)` only guards against a size that no writer gives.
                let is_a_guard = |low: Term, high: Term| {
                    name == "Max"
                        && low == Term::ZERO
                        && matches!(*terms.node(terms.split(high).0), Node::Read { .. })
                };
                let ordered = [(left, right), (right, left)].into_iter().find(|(low, high)| {
                    terms.is_never_negative(terms.minus(*high, *low)) || is_a_guard(*low, *high)
                });
                let term =
                    ordered.map_or(terms.of(Node::Operation(sign, left, right)), |(low, high)| {
                        if name == "Min" { low } else { high }
                    });
                one.derived(term, result_of_math(owner, name, &[one.clone(), other.clone()]))
            }
            // Rounding and limits do not change what a number means.
            ("Math" | "Mathf" | "MathF", _, values @ [_, ..]) if values[0].ty.size().is_some() => {
                let (value, ty) = (&values[0], result_of_math(owner, name, values));
                let is_kept = name == "Clamp" && ty.integer().is_some();
                let is_scaled = is_kept
                    || matches!(*terms.node(self.int_of(value)), Node::Scaled(..))
                        && ["Round", "Clamp", "Floor", "Truncate"]
                            .iter()
                            .any(|start| name.starts_with(start));
                if is_scaled {
                    Value { label: value.label.clone(), ..value.derived(self.int_of(value), ty) }
                } else {
                    self.new_unknown(&ty, std::slice::from_ref(value))
                }
            }
            ("Type", "GetType", [name]) => {
                let name = self.text_of(name);
                let classes =
                    self.program.classes_named(&crate::describe::short_name(&name).into());
                let Some(class) = classes.iter().find(|class| class.full_name == name) else {
                    return Ok(None);
                };
                type_value(class.ty())
            }
            ("Activator", "CreateInstance", values) if values.len() + types.len() == 1 => {
                let ty = values.iter().find_map(Value::as_type).or(types.first());
                let Some(ty) = ty.cloned().or_else(|| self.awaited_class()) else {
                    return Ok(None);
                };
                self.create(&ty, &[], &[], self.stack().line)?
            }
            _ => return Ok(None),
        }))
    }
}
