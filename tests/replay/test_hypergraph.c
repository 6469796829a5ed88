/* Traces whose tokens are hyperedges. */
#include "lexer/hypergraph.h"
#include "replay/replays.h"
#include "scene/story_class.h"
#include "story/parse/story.h"
#include "story/topics.h"
#include "support/floors.h"
#include "support/program.h"
#include "support/stories.h"

static const char *const TRIANGLES = "T -> T T T | t";
static const char *const ANY_EDGES = "G -> G e | ε";
static const Size SHAPES[] = {{1920, 1080}, {1080, 1920}, {1080, 1080}};

#define TWO_EDGES                                                                                  \
    "{\"version\": 1, \"tokens\": [{\"symbol\": \"e\", \"attached\": [2, 3]}, {\"symbol\": "       \
    "\"e\", \"attached\": [\"1\", \"2\"]}]}\n"                                                     \
    "{\"action\": \"reduce\", \"rule\": 2}\n"
#define SHIFT(nodes)                                                                               \
    "{\"action\": \"shift\", \"symbol\": \"e\", \"attached\": " nodes                              \
    "}\n{\"action\": \"reduce\", \"rule\": 1}\n"

static const char *edges_text(const Trace *trace)
{
    GString *text = g_string_new(NULL);
    for (TokenId token = 0; token < trace->tokens->count; token++) {
        g_autofree char *label = tokens_label(trace->tokens, trace->grammar, token);
        g_string_append_printf(text, "%s%s", token > 0 ? " " : "", label);
    }
    return keep_string(text);
}

static void test_reading(void)
{
    g_autoptr(Replayed) listed = replayed_new((Order){
        ANY_EDGES, .log = TWO_EDGES SHIFT("[1, 2]") SHIFT("[2, 3]") "{\"action\": \"accept\"}"});
    g_assert_cmpstr(edges_text(listed->trace), ==, "e(1,2) e(2,3)");
    g_assert_cmpuint(listed->tokens->graph->names->len, ==, 3);
    assert_contains(trace_json(listed->trace), "\"attached\": [\"1\", \"2\"]");
    assert_round_trip(ANY_EDGES, listed->trace);

    g_autoptr(Replayed) unlisted =
        replayed_new((Order){ANY_EDGES, .log = "{\"action\": \"reduce\", \"rule\": 2}\n" SHIFT("[]")
                                            SHIFT("[\"x\", \"x\"]") SHIFT("null")});
    g_assert_cmpstr(edges_text(unlisted->trace), ==, "e e(x,x) e");
}

static void test_faults(void)
{
    assert_log_refused((Order){ANY_EDGES, .log = TWO_EDGES SHIFT("[2, 1]")}, "has no edge with");
    assert_log_refused((Order){ANY_EDGES, .log = TWO_EDGES SHIFT("[1, 2]") SHIFT("[1, 2]")},
                       "read already");
    assert_log_refused(
        (Order){ANY_EDGES, .log = TWO_EDGES SHIFT("[1, 2]") SHIFT("[2, 3]") SHIFT("[2, 3]")},
        "read already");
    assert_log_refused((Order){ANY_EDGES, .log = SHIFT("\"a\"")}, "takes a list of nodes");
    assert_log_refused((Order){ANY_EDGES, .log = SHIFT("[1, \"\", [2]]")}, "takes a list of nodes");
    assert_log_refused(
        (Order){ANY_EDGES,
                .log =
                    SHIFT("[0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2]")},
        "limit of 32 nodes");
}

/* The last box with the token's topic, which is the one in the graph. */
static Mark edge_box(Story *story, int step, TokenId token)
{
    g_autoptr(Scene) scene = story_scene(story, step);
    Mark box = {0};
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = &g_array_index(scene->shapes, Shape, i);
        if (shape->topic == topic_of(TOPIC_TOKEN, token, 0) && shape->mark.kind == MARK_BOX)
            box = shape->mark;
    }
    return box;
}

static void assert_color(Color found, Color wanted)
{
    g_assert_cmpmem(&found, sizeof found, &wanted, sizeof wanted);
}

static void test_example(void)
{
    const char *log = run_ok("\"$PROJECT/examples/logging/graph.py\"");
    g_autoptr(Replayed) replayed = replayed_new((Order){TRIANGLES, .log = log});
    g_assert_cmpstr(
        edges_text(replayed->trace), ==,
        "t(a,b,c) t(b,d,e) t(c,e,f) t(d,g,h) t(g,k,l) t(h,l,m) t(f,i,j) t(i,m,n) t(j,n,o)");
    assert_contains(checked_captions(replayed), "Shift t(d,g,h):");

    g_autoptr(Theme) theme = theme_load("light", NULL);
    Direction direction = direction_defaults(theme);
    g_autoptr(Story) story =
        parse_story_new(replayed->trace, NULL, &direction, (ParseView){0}, NULL);
    g_autofree char *texts = story_texts(story, 0);
    assert_contains(texts, "\no\n");
    assert_lacks(texts, "edges");
    /* Step 14 reduces the second three triangles. */
    assert_color(edge_box(story, 14, 2).stroke, theme->colors.text);
    assert_color(edge_box(story, 14, 3).stroke, g_array_index(theme->palette, Color, 0));
    assert_color(edge_box(story, 14, 6).stroke, theme->colors.lookahead.line);
    g_assert_cmpfloat(edge_box(story, 14, 7).stroke.alpha, ==, 0);
    g_assert_cmpfloat(edge_box(story, 0, 8).box.rect.x, ==, edge_box(story, 23, 8).box.rect.x);

    run_ok("\"$PROJECT/examples/logging/graph.py\" > log && cp "
           "\"$PROJECT/examples/logging/sierpinski.txt\" g.txt && "
           "yacv replay g.txt log --steps 9 -o one.png -o again.json && yacv replay g.txt "
           "again.json --steps 9 -o two.png && cmp one.png two.png");
    g_assert_cmpint(run("\"$PROJECT/examples/logging/graph.py\" a,b,c b,d,e c,x,f | yacv replay "
                        "g.txt - -o no.png")
                        .status,
                    ==, 1);
}

/* Each edge keeps near the one before, by `reach`. Some have no node, or the same one twice. */
static const char *random_log(GRand *random, int edges, int reach)
{
    GString *log = g_string_new("{\"action\": \"reduce\", \"rule\": 2}\n");
    for (int edge = 0; edge < edges; edge++) {
        g_autoptr(GString) nodes = g_string_new(NULL);
        for (int left = g_rand_int_range(random, 0, 5); left > 0; left--) {
            int node = edge + g_rand_int_range(random, 0, reach);
            g_string_append_printf(nodes, "\"%s%d\"%s",
                                   node % 7 == 3 ? "a node with a long name " : "", node,
                                   left > 1 ? "," : "");
        }
        g_string_append_printf(log, SHIFT("[%s]"), nodes->str);
    }
    return keep_string(g_string_append(log, "{\"action\": \"accept\"}"));
}

static void check_floors(const char *log, Size size, const char *theme_name, const char *panels)
{
    g_autoptr(Replayed) replayed = replayed_new((Order){ANY_EDGES, .log = log});
    const Trace *trace = replayed->trace;
    g_autoptr(Theme) theme = theme_load(theme_name, NULL);
    Direction direction = direction_defaults(theme);
    direction.size = size;
    g_autoptr(Story) story =
        parse_story_new(trace, NULL, &direction, (ParseView){.panels = panels}, NULL);
    for (int step = 1; step < trace->step_count - 1;
         step += g_test_slow() ? 1 : trace->step_count / 10 + 1) {
        g_assert_cmpstr(resting_fault(story, step, true), ==, NULL);
        g_assert_cmpstr(motion_fault(story, step), ==, NULL);
        if (panels)
            assert_color(edge_box(story, step, trace->steps[step - 1].lookahead).stroke,
                         theme->colors.lookahead.line);
    }
}

static void test_floors(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (guint round = 0; round < (g_test_slow() ? 120 : 6); round++) {
        const char *log =
            random_log(random, round % 6 == 5 ? 90 : 2 + 4 * (int)(round % 6), 3 + (int)round % 11);
        check_floors(log, SHAPES[round % G_N_ELEMENTS(SHAPES)], theme_in_turn((int)round),
                     round % 2 ? "input" : NULL);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/hypergraph/reading", test_reading);
    g_test_add_func("/hypergraph/faults", test_faults);
    g_test_add_func("/hypergraph/example", test_example);
    g_test_add_func("/hypergraph/floors", test_floors);
    return g_test_run();
}
