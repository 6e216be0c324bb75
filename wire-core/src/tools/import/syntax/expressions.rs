//! From tree-sitter's tree to ours: expressions and patterns. `None` means that we cannot represent one.

use super::declarations::{Lowering, child, children, line};
use super::{Argument, Call, Expr, Name, Pattern, RECEIVER, TypeRef, literals};
use std::rc::Rc;
use tree_sitter::Node;

const OPERATORS: [&str; 22] = [
    "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>", "&&", "||", "??", "==", "!=", "<",
    "<=", ">", ">=", "!", "~",
];

fn operator(sign: &str) -> Option<&'static str> {
    OPERATORS.into_iter().find(|each| *each == sign)
}

impl Lowering<'_> {
    pub(super) fn expr(&mut self, node: Node<'_>) -> Option<Expr> {
        self.nested(|this| match node.kind() {
            kind if kind.ends_with("_literal") => Some(
                this.literal(node).unwrap_or(Expr::Opaque(TypeRef::named("string"), Vec::new())),
            ),
            kind if kind.contains("creation") || kind.contains("stackalloc") => this.creation(node),
            "assignment_expression"
            | "binary_expression"
            | "prefix_unary_expression"
            | "postfix_unary_expression" => this.operation(node),
            _ => this.other(node),
        })
    }

    fn exprs(&mut self, nodes: Vec<Node<'_>>) -> Option<Vec<Expr>> {
        nodes.into_iter().map(|each| self.expr(each)).collect()
    }

    fn part(&mut self, node: Node<'_>, field: &str) -> Option<Box<Expr>> {
        self.expr(node.child_by_field_name(field)?).map(Box::new)
    }

    fn literal(&self, node: Node<'_>) -> Option<Expr> {
        let text = self.text(node);
        match node.kind() {
            "null_literal" => Some(Expr::Null),
            "boolean_literal" => Some(Expr::Integer((text == "true").into(), "bool")),
            "integer_literal" => literals::integer(text),
            "real_literal" => literals::real(text),
            "character_literal" => Some(Expr::Integer(
                u32::from(literals::unquoted(text)?.chars().next()?).into(),
                "char",
            )),
            _ if text.ends_with("u8") => {
                let bytes = literals::unquoted(text.trim_end_matches("u8")).map(String::into_bytes);
                let each = |bytes: Vec<u8>| {
                    bytes.into_iter().map(|byte| Expr::Integer(byte.into(), "byte")).collect()
                };
                Some(bytes.map_or(Expr::Opaque(TypeRef::Inferred, Vec::new()), |bytes| {
                    Expr::NewArray(TypeRef::named("byte"), None, each(bytes))
                }))
            }
            "raw_string_literal" => None,
            _ => Some(Expr::Text(literals::unquoted(text)?.into())),
        }
    }

    fn simple_name(&mut self, node: Node<'_>) -> Option<(Name, Vec<TypeRef>)> {
        let Some(list) = child(node, "type_argument_list") else {
            return Some((self.name(node), Vec::new()));
        };
        Some((
            self.name(child(node, "identifier")?),
            children(list).into_iter().map(|each| self.ty(each)).collect(),
        ))
    }

    fn other(&mut self, node: Node<'_>) -> Option<Expr> {
        let (parts, field) = (children(node), |name: &str| node.child_by_field_name(name));
        let receiver = || Box::new(Expr::Name(RECEIVER.into(), Vec::new()));
        Some(match node.kind() {
            "this" => Expr::This,
            "base" => Expr::Base,
            "identifier" | "predefined_type" | "generic_name" | "discard" => {
                let (name, types) = self.simple_name(node)?;
                Expr::Name(name, types)
            }
            "alias_qualified_name" => *self.part(node, "name")?,
            "member_access_expression" | "qualified_name" | "member_binding_expression" => {
                let outer = field("expression").or(field("qualifier"));
                let outer =
                    outer.map_or(Some(receiver()), |outer| self.expr(outer).map(Box::new))?;
                let (name, types) = self.simple_name(field("name")?)?;
                Expr::Member(outer, name, types)
            }
            "element_access_expression" => Expr::Index(
                self.part(node, "expression")?,
                self.exprs(children(field("subscript")?))?,
            ),
            "element_binding_expression" => Expr::Index(receiver(), self.exprs(parts)?),
            "conditional_access_expression" => {
                Expr::IfNotNull(self.part(node, "condition")?, self.expr(*parts.last()?)?.into())
            }
            "invocation_expression" => {
                let (callee, arguments) =
                    (*self.part(node, "function")?, self.arguments(field("arguments")?)?);
                self.call(callee, arguments)
            }
            "parenthesized_expression"
            | "checked_expression"
            | "await_expression"
            | "argument"
            | "collection_element"
            | "expression_element"
            | "when_clause" => self.expr(children(node).pop()?)?,
            "initializer_expression" | "collection_expression" => Expr::List(self.exprs(parts)?),
            "ref_expression" => Expr::Unary("ref", self.expr(*parts.last()?)?.into()),
            "spread_element" => Expr::Unary("..", self.expr(*parts.first()?)?.into()),
            "with_expression" => {
                let values = parts.get(1..)?.iter().filter_map(|&member| children(member).pop());
                Expr::Opaque(
                    TypeRef::Inferred,
                    self.exprs(parts[..1].iter().copied().chain(values).collect())?,
                )
            }
            "tuple_expression" => Expr::Tuple(self.exprs(parts)?),
            "conditional_expression" => {
                let [test, then, other] =
                    ["condition", "consequence", "alternative"].map(|name| self.part(node, name));
                Expr::Conditional([*test?, *then?, *other?].into())
            }
            "cast_expression" => Expr::Cast(self.ty(field("type")?), self.part(node, "value")?),
            "as_expression" => Expr::Cast(self.ty(field("right")?), self.part(node, "left")?),
            "is_expression" => Expr::Is(
                self.part(node, "left")?,
                Pattern::Type(self.ty(field("right")?), None).into(),
            ),
            "is_pattern_expression" => {
                Expr::Is(self.part(node, "expression")?, self.pattern(field("pattern")?)?.into())
            }
            "switch_expression" => {
                let arms = parts.get(1..)?.iter().map(|&arm| {
                    let parts = children(arm);
                    let (&value, head) = parts.split_last()?;
                    Some((self.guarded_pattern(head)?, self.expr(value)?))
                });
                let arms = arms.collect::<Option<_>>()?;
                Expr::Switch(self.expr(parts[0])?.into(), arms)
            }
            "range_expression" => {
                let dots = child(node, "..")?.start_byte();
                let mut end = |is_start: bool| match parts
                    .iter()
                    .find(|each| (each.start_byte() < dots) == is_start)
                {
                    Some(&end) => self.expr(end).map(|end| Some(Box::new(end))),
                    None => Some(None),
                };
                Expr::Range(end(true)?, end(false)?)
            }
            "lambda_expression" | "anonymous_method_expression" => {
                Expr::Lambda(self.inner_function("", node))
            }
            "declaration_expression" => {
                match (field("name"), child(node, "parenthesized_variable_designation")) {
                    (_, Some(names)) => Expr::Tuple(
                        children(names)
                            .into_iter()
                            .map(|name| Expr::Declare(TypeRef::Inferred, self.name(name)))
                            .collect(),
                    ),
                    (name, None) => Expr::Declare(
                        self.ty(field("type")?),
                        name.map_or("_".into(), |name| self.name(name)),
                    ),
                }
            }
            "sizeof_expression" => Expr::SizeOf(self.ty(field("type")?)),
            "typeof_expression" => Expr::TypeOf(self.ty(field("type")?)),
            "default_expression" => {
                Expr::Default(field("type").map_or(TypeRef::Inferred, |ty| self.ty(ty)))
            }
            "throw_expression" | "throw_statement" => {
                let list = parts.first().and_then(|&exception| child(exception, "argument_list"));
                Expr::Throw(list.and_then(|list| self.exprs(children(list))).unwrap_or_default())
            }
            // A query is a call that gets all that it names.
            "query_expression" => {
                let (mut waiting, mut arguments) = (parts, Vec::new());
                while let Some(part) = waiting.pop() {
                    waiting.extend(children(part));
                    if part.kind() == "identifier" {
                        arguments.push(Argument {
                            name: None,
                            value: Expr::Name(self.text(part).into(), Vec::new()),
                            is_by_reference: false,
                        });
                    }
                }
                Expr::Call(Call { callee: Expr::Name("from".into(), Vec::new()), arguments }.into())
            }
            "interpolated_string_expression" => {
                let holes = parts.into_iter().filter(|each| each.kind() == "interpolation");
                let values = holes.filter_map(|hole| {
                    children(hole)
                        .into_iter()
                        .find(|each| !each.kind().starts_with("interpolation_"))
                });
                Expr::Opaque(TypeRef::named("string"), self.exprs(values.collect())?)
            }
            _ => return None,
        })
    }

    fn call(&mut self, callee: Expr, arguments: Vec<Argument>) -> Expr {
        match callee {
            Expr::IfNotNull(receiver, member) => {
                Expr::IfNotNull(receiver, self.call(*member, arguments).into())
            }
            Expr::Name(name, _) if &*name == "nameof" => {
                Expr::Opaque(TypeRef::named("string"), Vec::new())
            }
            _ => {
                let passed = arguments
                    .iter()
                    .filter(|each| each.is_by_reference)
                    .filter_map(|each| each.value.last_name());
                self.mentions.assigned.extend(passed.map(|(name, _)| name.clone()));
                let call = Rc::new(Call { callee, arguments });
                self.mentions.calls.push(call.clone());
                Expr::Call(call)
            }
        }
    }

    pub(super) fn arguments(&mut self, list: Node<'_>) -> Option<Vec<Argument>> {
        let argument = |node: Node<'_>| {
            let name = node.child_by_field_name("name").map(|name| self.name(name));
            let is_by_reference = child(node, "ref").or(child(node, "out")).is_some();
            Some(Argument { name, value: self.expr(node)?, is_by_reference })
        };
        children(list).into_iter().map(argument).collect()
    }

    fn creation(&mut self, node: Node<'_>) -> Option<Expr> {
        let members =
            self.exprs(child(node, "initializer_expression").map(children).unwrap_or_default())?;
        let ty = node.child_by_field_name("type");
        if node.kind().starts_with("anonymous") {
            return Some(Expr::Opaque(TypeRef::Inferred, self.exprs(children(node))?));
        } else if node.kind().contains("object") {
            let arguments = child(node, "argument_list")
                .map_or(Some(Vec::new()), |list| self.arguments(list))?;
            let ty = ty.map_or(TypeRef::Inferred, |ty| self.ty(ty));
            self.mentions.created.push((ty.clone(), line(node)));
            if let TypeRef::Named(path, _) = &ty
                && let Some(name) = path.last().filter(|_| !arguments.is_empty())
            {
                self.mentions.calls.push(
                    Call {
                        callee: Expr::Name(name.clone(), Vec::new()),
                        arguments: arguments.clone(),
                    }
                    .into(),
                );
            }
            return Some(Expr::New { ty, arguments, members, line: line(node) });
        }
        let Some(ty) = ty else { return Some(Expr::NewArray(TypeRef::Inferred, None, members)) };
        // In `new int[3][]`, the length stands on the innermost type.
        let levels = std::iter::successors(Some(ty), |ty| {
            ty.child_by_field_name("type").filter(|inner| inner.kind() == "array_type")
        });
        let lengths = self.exprs(
            levels.filter_map(|ty| ty.child_by_field_name("rank")).flat_map(children).collect(),
        )?;
        let length = if lengths.len() > 1 { Some(Expr::Tuple(lengths)) } else { { lengths }.pop() };
        let item = match self.ty(ty) {
            TypeRef::Array(item) => *item,
            TypeRef::Named(_, mut of_a_grid) => of_a_grid.pop()?,
            _ => return None,
        };
        Some(Expr::NewArray(item, length.filter(|_| members.is_empty()).map(Box::new), members))
    }

    fn operation(&mut self, node: Node<'_>) -> Option<Expr> {
        let sign = node.child_by_field_name("operator").or_else(|| {
            node.children(&mut node.walk()).find(|each| !each.is_named() && each.kind() != "this")
        });
        let sign = self.text(sign?);
        if let Some(shift) = ["<<", ">>"].into_iter().find(|shift| sign.starts_with(shift)) {
            self.mention(shift);
        }
        if node.kind() == "binary_expression" {
            return Some(Expr::Binary(
                self.part(node, "left")?,
                operator(sign)?,
                self.part(node, "right")?,
            ));
        }
        let operand =
            Box::new(self.expr(node.child_by_field_name("left").or(children(node).pop())?)?);
        let (is_step, is_postfix) =
            (sign == "++" || sign == "--", node.kind() == "postfix_unary_expression");
        if let Some((name, _)) = operand.last_name().filter(|_| is_step || sign.ends_with('=')) {
            self.mentions.assigned.insert(name.clone());
            self.mentions
                .stepped
                .extend((is_step || sign == "+=" || sign == "-=").then(|| name.clone()));
        }
        Some(match sign {
            _ if is_step && is_postfix => Expr::Postfix(operand, operator(&sign[1..])?),
            _ if is_step => {
                Expr::Assign(operand, operator(&sign[1..]), Expr::Integer(1, "int").into())
            }
            _ if is_postfix => *operand,
            _ if sign.ends_with('=') => {
                Expr::Assign(operand, operator(&sign[..sign.len() - 1]), self.part(node, "right")?)
            }
            _ => Expr::Unary(operator(sign)?, operand),
        })
    }

    /// A pattern, and perhaps its `when`.
    pub(super) fn guarded_pattern(&mut self, nodes: &[Node<'_>]) -> Option<Pattern> {
        match *nodes {
            [pattern] => self.pattern(pattern),
            [pattern, guard] if guard.kind() == "when_clause" => {
                Some(Pattern::When(self.pattern(pattern)?.into(), self.expr(guard)?))
            }
            _ => None,
        }
    }

    fn pattern(&mut self, node: Node<'_>) -> Option<Pattern> {
        let (first, field) =
            (children(node).first().copied(), |name: &str| node.child_by_field_name(name));
        self.nested(|this| {
            Some(match node.kind() {
                "discard" => Pattern::Any,
                "parenthesized_pattern" => this.pattern(first?)?,
                "constant_pattern" => Pattern::Compare("==", this.expr(first?)?),
                "relational_pattern" => {
                    Pattern::Compare(operator(this.text(node.child(0)?))?, this.expr(first?)?)
                }
                "negated_pattern" => Pattern::Not(this.pattern(first?)?.into()),
                "or_pattern" | "and_pattern" => {
                    let sign = if node.kind() == "or_pattern" { "||" } else { "&&" };
                    Pattern::Binary(
                        this.pattern(field("left")?)?.into(),
                        sign,
                        this.pattern(field("right")?)?.into(),
                    )
                }
                "declaration_pattern" | "type_pattern" => Pattern::Type(
                    this.ty(field("type")?),
                    field("name").map(|name| this.name(name)),
                ),
                // `is { } name`
                "recursive_pattern"
                    if first.and_then(|clause| clause.named_child(0)).is_none()
                        && field("type").is_none() =>
                {
                    Pattern::Type(
                        TypeRef::Inferred,
                        children(node).get(1).map(|&name| this.name(name)),
                    )
                }
                kind if kind.ends_with("_pattern") => Pattern::Unknown,
                _ => Pattern::Compare("==", this.expr(node)?),
            })
        })
    }
}
