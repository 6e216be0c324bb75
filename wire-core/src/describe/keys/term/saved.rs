//! An expression in JSON. A field is its name, and an operator starts an array, as in
//! `["*", "w", [".", "size", "h"]]`. A simple condition has the form of version 2.

use super::{Node, Path, Term};
use crate::describe::Operator;
use core::fmt;
use serde::de::{self, Error, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Simple {
    field: String,
    test: String,
    value: i128,
}

impl Term {
    pub(in crate::describe) fn save_condition<S: Serializer>(
        &self,
        json: S,
    ) -> Result<S::Ok, S::Error> {
        let Some((field, test, value)) = self.0.as_simple() else { return self.serialize(json) };
        Simple { field: field.into(), test: test.sign().into(), value }.serialize(json)
    }

    pub(in crate::describe) fn load_condition<'de, D: Deserializer<'de>>(
        json: D,
    ) -> Result<Self, D::Error> {
        Self::deserialize(json).map(Self::into_condition)
    }
}

impl Serialize for Term {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(json)
    }
}

impl<'de> Deserialize<'de> for Term {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Node::deserialize(json).map(Self)
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Field(Path { names, .. }) if names.len() == 1 => names[0].serialize(json),
            Self::Field(Path { names, .. }) => {
                json.collect_seq(["."].into_iter().chain(names.iter().map(String::as_str)))
            }
            Self::Number(number) => number.serialize(json),
            Self::Not(inner) => ("!", inner).serialize(json),
            Self::Binary(left, operator, right) => (operator.sign(), left, right).serialize(json),
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(Visitor)
    }
}

struct Visitor;

fn operator<E: Error>(sign: &str) -> Result<Operator, E> {
    Operator::of_sign(sign)
        .ok_or_else(|| E::invalid_value(de::Unexpected::Str(sign), &"an operator"))
}

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(items: &mut A) -> Result<T, A::Error> {
    items
        .next_element()?
        .ok_or_else(|| A::Error::custom("an expression lacks an operator or an operand"))
}

impl<'de> de::Visitor<'de> for Visitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field, an integer, or an array of an operator and its operands")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Node, E> {
        Ok(Term::field(&[name]).0)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Node, E> {
        Ok(Node::Number(number.into()))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Node, E> {
        Ok(Node::Number(number.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let sign: String = next(&mut items)?;
        match &sign[..] {
            "." => {
                let mut names: Vec<String> = vec![next(&mut items)?];
                while let Some(name) = items.next_element()? {
                    names.push(name);
                }
                Ok(Node::Field(Path::new(names)))
            }
            "!" => Ok(Node::Not(next(&mut items)?)),
            sign => Ok(Node::Binary(next(&mut items)?, operator(sign)?, next(&mut items)?)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Node, A::Error> {
        let Simple { field, test, value } =
            Simple::deserialize(de::value::MapAccessDeserializer::new(map))?;
        Ok(Node::binary(Term::field(&[&field]).0, operator(&test)?, Node::Number(value)))
    }
}
