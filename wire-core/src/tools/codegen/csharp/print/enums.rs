//! Enums with a tag: a C# `enum` if no variant has fields, or else a class for each variant.

use super::calls::{self, int_method, keyword, prefix};
use super::spelling::Speller;
use super::syntax::{READ, SIZE, WRITE, block, doc};
use crate::describe::{IntType, KEEP_ALIVE_ID};
use crate::tools::codegen::Language;
use crate::tools::codegen::code::Code;
use crate::tools::codegen::csharp::model::{Item, Role};
use crate::tools::codegen::csharp::names;
use crate::tools::schema::NamedEnum;

pub(super) fn value(name: &str, id: i128) -> String {
    format!("{} = {id},", names::escaped(&names::of_value(name)))
}

/// The type that shows its ids. `WireId` and the support code pass each on as a `long`.
pub(super) fn id_type(of: NamedEnum<'_>) -> &'static str {
    if of.envelope.id().ty.is_u64() { "ulong" } else { "long" }
}

/// The variable `id` in that type.
pub(super) fn exact_id(of: NamedEnum<'_>) -> &'static str {
    if of.envelope.id().ty.is_u64() { "unchecked((ulong)id)" } else { "id" }
}

pub(super) fn plain(item: &Item<'_>, of: NamedEnum<'_>, code: &mut Code) {
    let base = match of.envelope.id().ty {
        IntType::I32 => String::new(),
        other => format!(" : {}", keyword(other)),
    };
    block(code, format!("public enum {}{base}", names::escaped(item.name())), |code| {
        for variant in &of.variants {
            for (name, text) in variant.names() {
                doc(code, text);
                code.line(value(name, variant.id));
            }
        }
    });
}

/// The class that reads and writes an `enum`, which in C# can hold any number.
pub(super) fn tags(speller: Speller<'_>, item: &Item<'_>, of: NamedEnum<'_>, code: &mut Code) {
    let (ty, tag) = (speller.item(of.name, Role::Value), keyword(of.envelope.id().ty));
    let method = int_method(of.envelope.id());
    block(code, format!("internal static class {}", names::escaped(item.name())), |code| {
        let write = format!("Write(Span<byte> output, ref WireWriter writer, {ty} value)");
        block(code, format!("public static void {write}"), |code| {
            code.line(format!("var tag = ({tag})value;"));
            block(code, "if (!IsValid(tag))", |code| code.line("throw writer.UnknownTag(tag);"));
            filler(of, "writer.Filler(output", code);
            code.line(format!("writer.{method}(output, tag);"));
        });
        code.gap();
        let read = "Read(ReadOnlySpan<byte> input, ref WireReader reader)";
        block(code, format!("public static {ty} {read}"), |code| {
            filler(of, "reader.Filler(input", code);
            code.line(format!("var tag = reader.{method}(input);"));
            block(code, "if (!IsValid(tag))", |code| code.line("throw reader.UnknownTag(tag);"));
            code.line(format!("return ({ty})tag;"));
        });
        if speller.model.types.untagged.contains(of.name) {
            as_bits(&ty, id_type(of), code);
        }
        code.gap();
        block(code, format!("private static bool IsValid({} tag)", id_type(of)), |code| {
            let otherwise = is_other(of, "tag");
            if_known(code, of, "tag", "true", &otherwise);
        });
    });
}

/// The methods that turn a value of the enum `ty` into the number of a field with `bits`, and back.
fn as_bits(ty: &str, number: &str, code: &mut Code) {
    code.gap();
    block(code, format!("public static ulong Write(ref WireWriter writer, {ty} value)"), |code| {
        code.line(format!("var tag = ({number})value;"));
        block(code, "if (!IsValid(tag))", |code| code.line("throw writer.UnknownTag(tag);"));
        code.line("return unchecked((ulong)tag);");
    });
    code.gap();
    block(code, format!("public static {ty} Read(ulong bits, ref WireReader reader)"), |code| {
        code.line(format!("var tag = ({number})bits;"));
        block(code, "if (!IsValid(tag))", |code| code.line("throw reader.UnknownTag(tag);"));
        code.line(format!("return ({ty})tag;"));
    });
}

/// Finishes `call` with what comes before the enum's tag, if anything does.
fn filler(of: NamedEnum<'_>, call: &str, code: &mut Code) {
    if let Some(filler) = of.filler() {
        code.line(format!("{call}, {});", calls::filler(filler)));
    }
}

pub(super) fn base_class(
    speller: Speller<'_>,
    item: &Item<'_>,
    of: NamedEnum<'_>,
    code: &mut Code,
    variants: impl FnOnce(&mut Code),
) {
    let (name, tag) = (names::escaped(item.name()), prefix(of.envelope.id()));
    let ty = speller.item(of.name, Role::Value);
    let before_tag = of.filler().and_then(|filler| filler.checked);
    let more = if before_tag.is_none() { "" } else { ", IWireMagic" };
    block(code, format!("public abstract partial class {name} : IWireVariant{more}"), |code| {
        empty_case(speller, of, &ty, code);
        code.gap();
        // Only the classes inside it can be variants.
        block(code, format!("private {name}()"), |_| {});
        code.gap();
        code.line("public abstract long WireId { get; }");
        code.line(format!("public WirePrefix WireTagPrefix => {tag};"));
        if let Some(bytes) = before_tag {
            code.line(format!("public string WireMagic => {};", calls::bytes(bytes)));
        }
        code.gap();
        [SIZE, WRITE, READ].iter().for_each(|each| code.line(format!("public abstract {each};")));
        read_all(code, &ty, "ReadFrom", "ReadVariant");
        code.gap();
        let parameters = format!("ReadOnlySpan<byte> input, ref WireReader reader, {ty} old");
        block(code, format!("internal static {ty} ReadVariant({parameters})"), |code| {
            filler(of, "reader.Filler(input", code);
            code.line(format!("long id = reader.Integer(input, {tag});"));
            choose_case(speller, of, &ty, "UnknownTag", code);
            code.line("reader.Fields(input, value);");
            code.line("return value;");
        });
        if speller.model.types.untagged.contains(of.name) {
            code.gap();
            block(
                code,
                format!("internal static {ty} ReadVariant({parameters}, long id)"),
                |code| {
                    choose_case(speller, of, &ty, "UnknownTag", code);
                    code.line("reader.Fields(input, value);");
                    code.line("return value;");
                },
            );
        }
        is_unknown_id(of, code);
        variants(code);
    });
}

/// What is written for a field of this enum that is null.
pub(super) fn empty_case(speller: Speller<'_>, of: NamedEnum<'_>, ty: &str, code: &mut Code) {
    if !speller.model.types.in_fields.contains(of.name) {
        return;
    }
    code.line(match Language::CSharp.empty_variant(&of).is_some() || of.other.is_some() {
        true => {
            let class = speller.item(of.name, Role::Case(Language::CSharp.empty_variant(&of)));
            format!("internal static readonly {ty} WireEmpty = new {class}();")
        }
        false => format!("internal static {ty} WireEmpty => throw WireException.NoVariants();"),
    });
}

/// The public method that reads a whole input as whichever variant it holds.
pub(super) fn read_all(code: &mut Code, ty: &str, name: &str, inner: &str) {
    code.gap();
    doc(code, "Reads all of the input, into the old object if that has the right class.");
    let parameters = format!(
        "ReadOnlySpan<byte> input, {ty} old = null, WireLimits limits = default(WireLimits)"
    );
    block(code, format!("public static {ty} {name}({parameters})"), |code| {
        code.line("var reader = new WireReader(input.Length, limits);");
        block(code, "try", |code| {
            code.line(format!("var value = {inner}(input, ref reader, old);"));
            code.line("reader.RequireEnd(input);");
            code.line("return value;");
        });
        block(code, "catch (WireException error)", |code| {
            block(code, "if (reader.NeedsSecondRun(error))", |code| {
                code.line(format!("{name}(input, old, limits.Tracing());"));
            });
            code.line("throw;");
        });
    });
}

/// Statements that set `value` to an object for `id`: `old` if that is one.
pub(super) fn choose_case(
    speller: Speller<'_>,
    of: NamedEnum<'_>,
    ty: &str,
    error: &str,
    code: &mut Code,
) {
    let object = |case| format!("old as {0} ?? new {0}()", speller.item(of.name, Role::Case(case)));
    let id = exact_id(of);
    let refuse = |code: &mut Code| code.line(format!("throw reader.{error}({id});"));
    code.line(format!("{ty} value;"));
    block(code, "switch (id)", |code| {
        for (at, variant) in of.variants.iter().enumerate() {
            code.line(format!("case {}: value = {}; break;", variant.id as i64, object(Some(at))));
        }
        if of.other.is_none() {
            return code.line(format!("default: throw reader.{error}({id});"));
        }
        code.open("default:");
        block(code, format!("if (!IsUnknownId({id}))"), refuse);
        code.line(format!("var unknown = {};", object(None)));
        code.line(format!("unknown.{} = {id};", speller.model.id_member));
        code.line("value = unknown;");
        code.close("    break;");
    });
}

pub(super) fn is_unknown_id(of: NamedEnum<'_>, code: &mut Code) {
    if of.other.is_some() {
        code.gap();
        block(code, format!("internal static bool IsUnknownId({} id)", id_type(of)), |code| {
            if_known(code, of, "id", "false", &is_other(of, "id"));
        });
    }
}

/// Statements that return `then` if a variant has the id in `value`, or else `otherwise`.
fn if_known(code: &mut Code, of: NamedEnum<'_>, value: &str, then: &str, otherwise: &str) {
    let ids: Vec<i128> =
        of.variants.iter().map(|variant| variant.id).filter(|&id| id != KEEP_ALIVE_ID).collect();
    if !ids.is_empty() {
        block(code, format!("switch ({value})"), |code| {
            ids.iter().for_each(|id| code.line(format!("case {id}:")));
            code.line(format!("    return {then};"));
        });
    }
    code.line(format!("return {otherwise};"));
}

/// A condition: whether the `other` variant can keep the id in `value`.
fn is_other(of: NamedEnum<'_>, value: &str) -> String {
    of.other_ids().map_or("false".into(), |ids| {
        format!("{value} >= {} && {value} <= {}", ids.start(), ids.end())
    })
}
