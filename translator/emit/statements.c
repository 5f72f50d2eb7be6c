/* Prints statements. */
#include "translator/emit/printer.h"

static void print_stmt(Printer *p, const Stmt *s);

static void print_variables(Printer *p, const Decl *decl) {
    const Symbol *first = decl->declarators.items->symbol;
    if (home_of(p->lowered, first) == HOME_TABLE)
        put(p, first->type->has_array ? "static constexpr " : "constexpr ");
    else
        put(p, first->constant ? "const " : "");
    print_declared_type(p, first);
    p->continued = true;
    FOR_EACH (declarator, decl->declarators) {
        put(p, declarator->symbol == first ? " " : ", ");
        if (declarator->symbol != first)
            break_at(p, declarator->name);
        put(p, name_of(p, declarator->symbol));
        print_initialiser(p, declarator->symbol->type, declarator->initialiser);
    }
}

/* A declaration or an expression, with its semicolon. */
static void print_simple(Printer *p, const Stmt *s) {
    if (s->decl)
        print_variables(p, s->decl);
    else
        print_statement_expr(p, s->expr);
    put(p, ";");
}

static void print_statements(Printer *p, StmtList statements) {
    for (unsigned i = 0; i < statements.count; i++) {
        const Stmt *s = statements.items[i];
        if (s->kind != STMT_CASE) {
            print_stmt(p, s);
            continue;
        }
        print_comments(p, s->span.first);
        p->indent--;
        put(p, s->expr ? "case " : "default");
        if (s->expr)
            print_expr(p, s->expr);
        put(p, ":");
        if (i + 1 < statements.count && statements.items[i + 1]->kind == STMT_BLOCK) {
            s = statements.items[++i];
            put(p, " {");
            finish_line(p, s->span.first ? s->span.first : statements.items[i - 1]->span.last);
            print_block_rest(p, s);
        }
        finish_line(p, s->span.last);
        p->indent++;
    }
}

void print_block_rest(Printer *p, const Stmt *block) {
    p->indent++;
    print_statements(p, block->statements);
    print_comments(p, block->span.last);
    p->indent--;
    p->blank_line = false;
    put(p, "}");
}

/* Opens a block on the line of its statement, after any comments between the two. */
static void print_block(Printer *p, const Stmt *block, const Token *head_end) {
    put(p, at_line_start(p) ? "{" : " {");
    p->continued = false;
    p->indent++;
    finish_line(p, block->span.first ? block->span.first : head_end);
    p->indent--;
    print_block_rest(p, block);
}

static bool needs_braces(const Stmt *body) {
    return body->kind == STMT_BLOCK || body->body != NULL;
}

/* Returns whether it ends in a brace, with the line left open. */
static bool print_body(Printer *p, const Stmt *body, bool braced) {
    const Token *head_end = body->span.first ? body->span.first - 1 : NULL;
    if (body->kind == STMT_BLOCK) {
        print_block(p, body, NULL);
        return true;
    }
    put(p, braced ? " {" : "");
    finish_line(p, head_end);
    p->indent++;
    print_stmt(p, body);
    p->indent--;
    if (braced)
        put(p, "}");
    return braced;
}

static void print_condition(Printer *p, const char *keyword, const Stmt *s) {
    put(p, keyword);
    put(p, " (");
    if (s->decl)
        print_variables(p, s->decl);
    else
        print_expr(p, s->expr);
    put(p, ")");
}

static void print_if(Printer *p, const Stmt *s) {
    for (;; s = s->otherwise) {
        print_condition(p, "if", s);
        bool brace_open = print_body(p, s->body, needs_braces(s->body));
        if (!s->otherwise)
            return;
        const Token *after = s->body->span.last ? s->body->span.last + 1 : NULL;
        if (after && after->trivia) {
            finish_line(p, after - 1);
            print_comments(p, after);
        }
        put(p, brace_open ? " else" : "else");
        if (s->otherwise->kind != STMT_IF)
            break;
        put(p, " ");
    }
    print_body(p, s->otherwise, needs_braces(s->otherwise));
}

static void print_for(Printer *p, const Stmt *s) {
    put(p, "for (");
    if (s->init)
        print_simple(p, s->init);
    else
        put(p, ";");
    if (s->decl || s->expr) {
        put(p, " ");
        allow_break(p);
    }
    if (s->decl)
        print_variables(p, s->decl);
    else if (s->expr)
        print_expr(p, s->expr);
    put(p, s->step ? "; " : ";");
    if (s->step) {
        allow_break(p);
        print_expr(p, s->step);
    }
    put(p, ")");
    print_body(p, s->body, needs_braces(s->body));
}

static void print_stmt(Printer *p, const Stmt *s) {
    print_comments(p, s->span.first);
    mark_line(p, s->span.first);
    switch (s->kind) {
    case STMT_DECL:
        if (s->decl->type.definition) {
            print_struct(p, s->decl->type.definition->type);
            break;
        }
        print_simple(p, s);
        finish_line(p, s->span.last);
        FOR_EACH (declarator, s->decl->declarators)
            print_premises(p, declarator->symbol);
        return;
    case STMT_EXPR: print_simple(p, s); break;
    case STMT_BLOCK: print_block(p, s, NULL); break;
    case STMT_IF: print_if(p, s); break;
    case STMT_FOR: print_for(p, s); break;
    case STMT_WHILE:
    case STMT_SWITCH:
        print_condition(p, s->kind == STMT_WHILE ? "while" : "switch", s);
        print_body(p, s->body, needs_braces(s->body));
        break;
    case STMT_DO:
        put(p, "do");
        print_body(p, s->body, true);
        print_condition(p, " while", s);
        put(p, ";");
        break;
    case STMT_RETURN:
        put(p, s->expr ? "return " : "return");
        if (s->expr)
            print_expr(p, s->expr);
        put(p, ";");
        break;
    case STMT_BREAK: put(p, "break;"); break;
    case STMT_CONTINUE: put(p, "continue;"); break;
    case STMT_EMPTY:
    case STMT_CASE:
    case STMT_DISCARD: break;
    }
    finish_line(p, s->span.last);
}
