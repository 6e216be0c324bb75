//! From tree-sitter's tree to ours: statements.

use super::declarations::{Lowering, assigned_value, child, children, line};
use super::{
    Argument, Call, Expr, Loop, LoopHead, Mentions, Method, Pattern, Stmt, StmtKind, TypeRef,
};
use std::rc::Rc;
use tree_sitter::Node;

/// The local name of the list that `yield return` adds to.
const YIELDED: &str = ".items";

impl Stmt {
    /// An iterator is run to its end at once, and gives a list.
    pub(super) fn collecting_yields(self, returns: &TypeRef, mentions: &Mentions) -> Self {
        if !mentions.words.contains(YIELDED) {
            return self;
        }
        let (line, at) = (self.line, |kind: StmtKind| Self { line: self.line, kind });
        let item = match returns {
            TypeRef::Named(_, item) if item.len() == 1 => item.clone(),
            _ => vec![TypeRef::named("object")],
        };
        let list = Expr::New {
            ty: TypeRef::Named(vec!["List".into()], item),
            arguments: Vec::new(),
            members: Vec::new(),
            line,
        };
        let first = at(StmtKind::Locals(TypeRef::Inferred, vec![(YIELDED.into(), Some(list))]));
        let last = at(StmtKind::Return(Some(Expr::Name(YIELDED.into(), Vec::new()))));
        Self { line, kind: StmtKind::Block(vec![first, self, last]) }
    }
}

impl Lowering<'_> {
    /// A block, or an expression whose value is returned.
    pub(super) fn body(&mut self, node: Node<'_>) -> Stmt {
        match (node.kind(), children(node).first()) {
            ("block", _) => self.statement(node),
            ("arrow_expression_clause", Some(&value)) if !node.has_error() => self.body(value),
            _ => self.understood(node, node.has_error(), |this| {
                Some(StmtKind::Return(Some(this.expr(node)?)))
            }),
        }
    }

    /// A lambda or local function, whose mentions are those of the method around it too.
    pub(super) fn inner_function(&mut self, name: &str, node: Node<'_>) -> Rc<Method> {
        let function = self.function(name, node);
        let inner = function.mentions.clone();
        self.mentions.words.extend(inner.words.into_iter().filter(|word| **word != *YIELDED));
        self.mentions.assigned.extend(inner.assigned);
        self.mentions.stepped.extend(inner.stepped);
        self.mentions.created.extend(inner.created);
        self.mentions.calls.extend(inner.calls);
        function
    }

    pub(super) fn unsupported(&mut self, node: Node<'_>, reason: &'static str) -> Stmt {
        self.mention_all(node);
        Stmt { line: line(node), kind: StmtKind::Unsupported(reason) }
    }

    fn understood(
        &mut self,
        node: Node<'_>,
        has_error: bool,
        read: impl FnOnce(&mut Self) -> Option<StmtKind>,
    ) -> Stmt {
        if has_error {
            return self.unsupported(node, super::SYNTAX_ERROR);
        }
        match self.nested(read) {
            Some(kind) => Stmt { line: line(node), kind },
            None => self.unsupported(
                node,
                "has C# that the importer does not know, or nests more than 200 deep",
            ),
        }
    }

    fn statement(&mut self, node: Node<'_>) -> Stmt {
        // In a block, only the statement with the error is lost.
        let lacks_a_brace = || node.children(&mut node.walk()).any(|each| each.is_missing());
        let has_error = node.has_error() && (node.kind() != "block" || lacks_a_brace());
        self.understood(node, has_error, |this| this.statement_kind(node))
    }

    pub(super) fn statements(&mut self, nodes: Vec<Node<'_>>) -> Vec<Stmt> {
        let mut statements: Vec<Stmt> =
            nodes.into_iter().map(|each| self.statement(each)).collect();
        // A local function can be called before it is declared.
        statements.sort_by_key(|each| !matches!(each.kind, StmtKind::Function(_)));
        statements
    }

    fn statement_kind(&mut self, node: Node<'_>) -> Option<StmtKind> {
        let (parts, field) = (children(node), |name: &str| node.child_by_field_name(name));
        Some(match node.kind() {
            "block" | "using_statement" | "fixed_statement" | "lock_statement"
            | "checked_statement" | "unsafe_statement" | "empty_statement" => {
                StmtKind::Block(self.statements(parts))
            }
            "local_declaration_statement" => {
                self.statement_kind(child(node, "variable_declaration")?)?
            }
            "variable_declaration" => self.locals(node)?,
            "expression_statement" => StmtKind::Expr(self.expr(*parts.first()?)?),
            "if_statement" => {
                let (test, then) =
                    (self.expr(field("condition")?)?, self.statement(field("consequence")?));
                StmtKind::If(
                    test,
                    then.into(),
                    field("alternative").map(|other| self.statement(other).into()),
                )
            }
            "for_statement" | "while_statement" | "do_statement" => {
                let all = |name: &str| {
                    node.children_by_field_name(name, &mut node.walk())
                        .filter(Node::is_named)
                        .collect::<Vec<_>>()
                };
                let mut block = self.statements(all("initializer"));
                let test = field("condition")
                    .map_or(Some(Expr::Integer(1, "bool")), |test| self.expr(test))?;
                let updates =
                    all("update").into_iter().map(|each| self.expr(each)).collect::<Option<_>>()?;
                let head =
                    LoopHead::While { test, updates, tests_first: node.kind() != "do_statement" };
                block.push(Stmt { line: line(node), kind: self.repeat(head, node)? });
                StmtKind::Block(block)
            }
            "foreach_statement" => {
                let target = match (field("type"), field("left")?) {
                    (Some(ty), name) if name.kind() == "identifier" => {
                        Expr::Declare(self.ty(ty), self.name(name))
                    }
                    (_, target) => self.expr(target)?,
                };
                let head = LoopHead::Each { target, source: self.expr(field("right")?)? };
                self.repeat(head, node)?
            }
            "switch_statement" => {
                StmtKind::Switch(self.expr(field("value")?)?, self.sections(field("body")?)?)
            }
            "return_statement" => StmtKind::Return(
                parts.first().map_or(Some(None), |&value| self.expr(value).map(Some))?,
            ),
            "yield_statement" => {
                let list = Expr::Name(self.mention(YIELDED), Vec::new());
                match parts.first() {
                    Some(&item) => {
                        let argument = Argument {
                            name: None,
                            value: self.expr(item)?,
                            is_by_reference: false,
                        };
                        let callee = Expr::Member(list.into(), "Add".into(), Vec::new());
                        StmtKind::Expr(Expr::Call(
                            Call { callee, arguments: vec![argument] }.into(),
                        ))
                    }
                    None => StmtKind::Return(Some(list)),
                }
            }
            // A label does nothing. Its `goto` is not understood.
            "labeled_statement" => self.statement(*parts.last()?).kind,
            "break_statement" => StmtKind::Break,
            "continue_statement" => StmtKind::Continue,
            "try_statement" => {
                let catches = parts.iter().filter(|each| each.kind() == "catch_clause");
                let catches = catches
                    .filter_map(|each| Some(self.statement(each.child_by_field_name("body")?)))
                    .collect();
                let attempt = Stmt {
                    line: line(node),
                    kind: StmtKind::Try(self.statement(field("body")?).into(), catches),
                };
                let finally = child(node, "finally_clause").map(children).unwrap_or_default();
                StmtKind::Finally(attempt.into(), self.statements(finally))
            }
            "local_function_statement" => {
                StmtKind::Function(self.inner_function(self.text(field("name")?), node))
            }
            _ => StmtKind::Expr(self.expr(node)?),
        })
    }

    fn repeat(&mut self, head: LoopHead, node: Node<'_>) -> Option<StmtKind> {
        let has_shift = ["<<", ">>"].iter().any(|sign| self.text(node).contains(sign));
        Some(StmtKind::Loop(Box::new(Loop {
            head,
            body: self.statement(node.child_by_field_name("body")?),
            has_shift,
        })))
    }

    fn locals(&mut self, node: Node<'_>) -> Option<StmtKind> {
        let (ty, mut locals) = (self.ty(node.child_by_field_name("type")?), Vec::new());
        for each in children(node).into_iter().filter(|each| each.kind() == "variable_declarator") {
            let value =
                assigned_value(each).map_or(Some(None), |value| self.expr(value).map(Some))?;
            locals.push((self.name(each.child_by_field_name("name")?), value));
        }
        Some(StmtKind::Locals(ty, locals))
    }

    fn sections(&mut self, body: Node<'_>) -> Option<Vec<(Vec<Pattern>, Vec<Stmt>)>> {
        let (mut sections, mut labels) = (Vec::new(), Vec::new());
        for section in children(body) {
            let is_statement =
                |each: &Node<'_>| each.kind() == "block" || each.kind().ends_with("_statement");
            let (statements, heads): (Vec<_>, Vec<_>) =
                children(section).into_iter().partition(is_statement);
            labels.extend(child(section, "default").map(|_| Pattern::Any));
            if !heads.is_empty() {
                labels.push(self.guarded_pattern(&heads)?);
            }
            if !statements.is_empty() {
                sections.push((std::mem::take(&mut labels), self.statements(statements)));
            }
        }
        // `default` is tried last, wherever it stands.
        sections
            .sort_by_key(|(labels, _)| labels.iter().any(|label| matches!(label, Pattern::Any)));
        Some(sections)
    }
}
