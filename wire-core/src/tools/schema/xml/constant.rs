//! Works out an id or an enum's value. The usual generators paste that text into C#, so it may be
//! a constant expression such as `1 << 2` or `Read | Write`.

/// From the loosest to the tightest, as in C#.
const OPERATORS: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*"]];
const MAX_NESTING: usize = 32;

/// The value of `text`, in which `lookup` gives the value of a name.
pub(super) fn evaluate(text: &str, lookup: &dyn Fn(&str) -> Option<i128>) -> Option<i128> {
    let mut parser = Parser { rest: text, lookup, nesting: 0 };
    parser.expression(0).filter(|_| parser.rest.trim().is_empty())
}

struct Parser<'a> {
    rest: &'a str,
    lookup: &'a dyn Fn(&str) -> Option<i128>,
    nesting: usize,
}

impl Parser<'_> {
    fn expression(&mut self, level: usize) -> Option<i128> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut value = self.expression(level + 1)?;
        while let Some(operator) = self.take_one_of(operators) {
            value = apply(operator, value, self.expression(level + 1)?)?;
        }
        Some(value)
    }

    fn operand(&mut self) -> Option<i128> {
        let sign = self.take_one_of(&["-", "+", "~"]);
        let value = if self.take_one_of(&["("]).is_some() {
            self.nesting = Some(self.nesting + 1).filter(|&nesting| nesting <= MAX_NESTING)?;
            let value = self.expression(0)?;
            self.nesting -= 1;
            self.take_one_of(&[")"]).and(Some(value))?
        } else {
            self.word()?
        };
        match sign {
            Some("-") => value.checked_neg(),
            Some("~") => Some(!value),
            _ => Some(value),
        }
    }

    fn word(&mut self) -> Option<i128> {
        let is_end = |character: char| !character.is_alphanumeric() && character != '_';
        let word;
        (word, self.rest) = self.rest.split_at(self.rest.find(is_end).unwrap_or(self.rest.len()));
        if !word.starts_with(|first: char| first.is_ascii_digit()) {
            return (self.lookup)(word);
        }
        let word = word.to_ascii_lowercase().replace('_', "");
        match word.split_at_checked(2) {
            Some(("0x", digits)) => i128::from_str_radix(digits, 16).ok(),
            Some(("0b", digits)) => i128::from_str_radix(digits, 2).ok(),
            _ => word.parse().ok(),
        }
    }

    fn take_one_of(&mut self, signs: &[&'static str]) -> Option<&'static str> {
        self.rest = self.rest.trim_start();
        let sign = signs.iter().find(|sign| self.rest.starts_with(**sign))?;
        self.rest = &self.rest[sign.len()..];
        Some(sign)
    }
}

fn apply(operator: &str, left: i128, right: i128) -> Option<i128> {
    // A shift is that of a C# `int`, so `1 << 31` is negative. C# would also take `1 << 32` for 1.
    let shift = |by: fn(i32, u32) -> Option<i32>| {
        by(left.try_into().ok()?, right.try_into().ok()?).map(i128::from)
    };
    match operator {
        "|" => Some(left | right),
        "^" => Some(left ^ right),
        "&" => Some(left & right),
        "<<" => shift(i32::checked_shl),
        ">>" => shift(i32::checked_shr),
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        _ => left.checked_mul(right),
    }
}
