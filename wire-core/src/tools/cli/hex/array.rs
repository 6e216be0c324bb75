//! One declaration of a byte array in C, C++ or C#, without its comments.

const WIDE_TYPES: &str = "short ushort int uint long ulong float double wchar_t char16_t char32_t \
    int16 uint16 int32 uint32 int64 uint64 int16_t uint16_t int32_t uint32_t int64_t uint64_t \
    WORD DWORD";
const NOT_AN_ARRAY: &str = "expected hex digits, or an array such as `char data[] = { 0xe9 };`";

/// The only other declaration that is taken is `unsigned int name_len = 20`, after an array.
pub(super) fn bytes(text: &str, last_size: Option<usize>) -> Result<Vec<u8>, String> {
    let text = text.trim_end_matches(';').trim_end();
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let value = value.trim_start();
    if let (Some(size), Some(found)) = (integer(value), last_size)
        && name.trim_end().to_ascii_lowercase().ends_with("len")
    {
        return check_size(size, found).map(|()| Vec::new());
    }
    let (head, items) = match (value.chars().next(), text.split_once('{')) {
        (Some('"'), _) => (name, None),
        (Some('['), _) => (name, Some(value[1..].strip_suffix(']'))),
        (None | Some('{'), Some((head, list))) if head.contains(['[', '<', '=']) => {
            (head, Some(list.strip_suffix('}')))
        }
        (_, Some((head, list))) if value.starts_with("new") => (head, Some(list.strip_suffix('}'))),
        _ => return Err(NOT_AN_ARRAY.into()),
    };
    if let Some(wide) = words(head).find(|word| words(WIDE_TYPES).any(|wide| wide == *word)) {
        return Err(format!(
            "the items are `{wide}`, so the order of their bytes is not known: use an array of bytes"
        ));
    }
    let Some(items) = items else { return string_bytes(value) };
    let items = items.ok_or("this array has no end")?.split([',', '，', '\n']).map(str::trim);
    let bytes =
        items.filter(|item| !item.is_empty()).map(list_byte).collect::<Result<Vec<u8>, _>>()?;
    let size = head.rsplit_once('[').and_then(|(_, rest)| integer(rest.split(']').next()?.trim()));
    size.map_or(Ok(()), |size| check_size(size, bytes.len())).map(|()| bytes)
}

fn check_size(stated: i64, found: usize) -> Result<(), String> {
    let mistake = || format!("the stated size is {stated}, but the array has {found}");
    if stated == found as i64 { Ok(()) } else { Err(mistake()) }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|each: char| !each.is_alphanumeric() && each != '_').filter(|word| !word.is_empty())
}

/// Strings in a row, which hold only escapes such as `\xe9`.
fn string_bytes(value: &str) -> Result<Vec<u8>, String> {
    let parts: Vec<&str> = value.split('"').collect();
    let is_gap = |part: &&str| part.trim().trim_matches('\\').is_empty();
    let strings: Vec<&str> = parts.iter().copied().skip(1).step_by(2).collect();
    let text = strings.join("\"");
    let mut items = text.split("\\x").map(|item| item.trim_end_matches('"'));
    let is_good =
        parts.len() % 2 == 1 && parts.iter().step_by(2).all(is_gap) && items.next() == Some("");
    let bytes: Option<Vec<u8>> = items.map(|item| u8::from_str_radix(item, 16).ok()).collect();
    bytes.filter(|_| is_good).ok_or("a string must have only bytes, each written as `\\xe9`".into())
}

/// A number, perhaps after a cast such as `(byte)`.
fn list_byte(item: &str) -> Result<u8, String> {
    let cast = item.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let number = cast.map_or(item, |(_, number)| number.trim_start()).trim_end_matches(['u', 'U']);
    let byte = integer(number).filter(|number| (-128..=255).contains(number));
    byte.map(|byte| byte as u8).ok_or_else(|| {
        format!(
            "`{item:.32}` is not one byte: write each as `0xe9` or `233`, with commas between them"
        )
    })
}

/// `010` is none, since it is 8 in C and 10 in C#.
fn integer(text: &str) -> Option<i64> {
    let (sign, number) = text.strip_prefix('-').map_or((1, text), |number| (-1, number));
    let size = match number.strip_prefix("0x").or(number.strip_prefix("0X")) {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => number.parse().ok().filter(|&size| size < 8 || !number.starts_with('0')),
    };
    Some(sign * i64::from(size?))
}
