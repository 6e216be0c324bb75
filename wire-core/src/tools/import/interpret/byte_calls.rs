//! The calls of .NET that make, move and read bytes.

use super::natives::bytes;
use super::value::{Kind, Value, View};
use super::{Form, Machine, Node, Run, Term};
use crate::dialect::Endian;
use crate::tools::import::names::Ty;

impl Machine<'_> {
    /// The bytes of `value` from `range[0]`, and `range[1]` of them. An array of numbers has bytes too.
    pub(super) fn part(&mut self, value: &Value, range: &[Value]) -> Option<View> {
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
        self.call_known("BytesOf", &[Value { ty, ..array.clone() }]).ok()??.view()
    }

    pub(super) fn call_on_numbers(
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
            ("AsBytes" | "Cast", [items]) if types.get(1).is_none_or(|to| *to == Ty::BYTE) => {
                bytes(self.part(items, &[])?)
            }
            ("Cast", [source]) => {
                let (view, item) = (source.view()?, types.get(1)?);
                let count = self.divide(self.len(view), item.size()? as i128)?;
                let items = self.array(item, Some(count), &[]).ok()?;
                self.call_known("Fill", &[items.clone(), bytes(view)]).ok()??;
                self.casts.insert(self.int_of(&items), view);
                items
            }
            ("SizeOf", []) if owner == "Unsafe" => {
                Value::int(self.terms.size(self.size_in_memory(&ty?)?))
            }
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
                self.read_memory(view, &ty?, endian)?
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
                let is_read = matches!(*self.terms.node(term), Node::Read { .. });
                (!is_read || ty.size() == value.ty.size())
                    .then(|| self.swap(Value { ty, ..value.clone() }))?
            }
            (_, [value]) if name.contains("Bits") => {
                let to = Ty::primitive(name.rsplit_once("To")?.1.trim_end_matches("Bits"))?;
                self.reinterpret(value, &to)
            }
            _ => return None,
        })
    }

    pub(super) fn call_on_arrays(
        &mut self,
        name: &str,
        types: &[Ty],
        values: &mut [Value],
    ) -> Option<Value> {
        match (name, &mut *values) {
            ("Copy", [source, target, len]) | ("MemoryCopy", [source, target, _, len]) => {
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
                            .ok()??;
                    }
                }
            }
            ("Resize", [array, len]) => {
                let (view, len) = (array.view()?, self.int_of(len));
                let cut = self.terms.minus(self.len(view), len);
                // Bytes that are cut only when they are over a limit keep their layout.
                let is_a_limit = self.terms.as_int(len).is_some()
                    && self.decide(self.terms.is_positive(cut)) == Some(true);
                if self.terms.as_int(cut).is_some_and(|cut| cut > 0)
                    || view.len.is_some() && !is_a_limit
                {
                    let kept = self.slice(view, Term::ZERO, Some(len));
                    *array = bytes(self.duplicate(array, kept));
                } else if !is_a_limit {
                    self.resize(view, len);
                }
            }
            ("Reverse", [array, range @ ..]) => {
                self.part(array, range).map(|view| self.reverse(view))?
            }
            ("Clear", [array, range @ ..]) => {
                self.part(array, range).map(|view| self.clear(view))?
            }
            ("IndexOf", [array, _, _])
                if array.view().is_some_and(|view| self.origin(view).is_some()) =>
            {
                return self.call_known("IndexOf", values).ok()?;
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

    pub(super) fn call_on_bytes(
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
            let head = if at == Term::ZERO { Vec::new() } else { machine.contents(head) };
            [head, added, machine.contents(tail)].concat()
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
            ("AddrOfPinnedObject", []) => like(view, Ty::external("IntPtr", [])),
            ("GetPinnableReference", []) => this.clone(),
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
                if let Some(target) = self.part(target, at) {
                    self.copy(this, view, target);
                }
                Value::test(Term::ONE)
            }
            ("CopyTo", [from, target, at, count]) if target.view().is_some() => {
                return Ok(self.call_on_arrays(
                    "Copy",
                    &[],
                    &mut [this.clone(), from.clone(), target.clone(), at.clone(), count.clone()],
                ));
            }
            ("Add" | "Enqueue", [value]) => {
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
            ("Append" | "Prepend", [added]) => {
                let added = vec![
                    self.number_piece(&Value { ty: Ty::BYTE, ..added.clone() }, Endian::Little),
                ];
                let pieces = joined(self, if name == "Append" { len } else { Term::ZERO }, added);
                like(self.buffer_of(pieces), span)
            }
            ("Dequeue" | "RemoveAt", at) if at.iter().all(|at| at.term() == Some(Term::ZERO)) => {
                let first =
                    if name == "Dequeue" { self.item(this, Term::ZERO) } else { Value::default() };
                self.call_on_bytes(
                    this,
                    "RemoveRange",
                    &mut [Value::int(Term::ZERO), Value::int(Term::ONE)],
                )?;
                first
            }
            ("Concat", [added]) if added.view().is_some() => {
                let added = self.contents(added.view().unwrap_or(view));
                let pieces = joined(self, len, added);
                like(self.buffer_of(pieces), span)
            }
            ("Clear", []) if !this.ty.is_view() => {
                self.refill(view, Vec::new());
                Value::default()
            }
            ("Clear", []) => {
                self.clear(view);
                Value::default()
            }
            // The list that a stream is collected in drops each frame that is done.
            ("RemoveRange", [at, count]) if at.term() == Some(Term::ZERO) => {
                self.part(this, &[at.clone(), count.clone()]);
                let rest = self.slice(view, self.int_of(count), None);
                let pieces = self.contents(rest);
                self.refill(view, pieces);
                Value::default()
            }
            ("Reverse", []) => {
                let target =
                    if matches!(this.ty, Ty::Array(_)) { self.duplicate(this, view) } else { view };
                self.reverse(target);
                like(target, span)
            }
            ("Sum" | "Aggregate", [.., Value { kind: Kind::Function(_), .. }]) => {
                let ty = values
                    .first()
                    .filter(|start| start.ty.size().is_some())
                    .map(|start| start.ty.clone());
                let any = Value::of(terms.of(Node::Byte(view.buffer, view.at)), Ty::BYTE);
                self.new_unknown(
                    &ty.unwrap_or(if name == "Sum" { Ty::INT } else { Ty::BYTE }),
                    &[any],
                )
            }
            ("IndexOf", [mark]) if self.input_offset(view).is_some() => {
                return self
                    .call_known("IndexOf", &[this.clone(), mark.clone(), Value::int(Term::ZERO)]);
            }
            ("Count", []) | ("GetLength", [_]) => Value::int(len),
            ("Contains", [_]) if self.input_offset(view).is_none() => {
                Value::test(self.new_test(this))
            }
            ("GetLowerBound", [_]) => Value::int(Term::ZERO),
            ("GetUpperBound", [_]) => Value::int(terms.minus(len, Term::ONE)),
            _ => return Ok(None),
        }))
    }
}
