#include "base/limits.h"
#include "scene/story_class.h"
#include "slides/documents.h"
#include "support/files.h"

#include <glib/gstdio.h>

/* Writes a deck, unpacks it in the scratch folder and returns the names of its parts. */
static char **unpack(Story *story, OutputSettings settings)
{
    const char *deck = write_sample(story, "deck.pptx", settings);
    output_of("unzip", "-q", deck, "-d", scratch_file(""));
    g_autofree char *listing = g_strdup(output_of("unzip", "-Z1", deck));
    char **parts = g_strsplit(g_strchomp(listing), "\n", -1);
    g_test_queue_destroy((GDestroyNotify)g_strfreev, parts);
    return parts;
}

static const char *in_part(const char *part, const char *expression)
{
    return xpath(scratch_file(part), expression);
}

/* The first group of each match in a part. */
static GPtrArray *matches_in(const char *part, const char *pattern)
{
    return matches_of(pattern, scratch_read(part));
}

static bool has(GPtrArray *strings, const char *string)
{
    return g_ptr_array_find_with_equal_func(strings, string, g_str_equal, NULL);
}

static void assert_distinct(GPtrArray *strings)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < strings->len; i++)
        g_assert_true(g_hash_table_add(seen, strings->pdata[i]));
}

static const char *links_of(const char *part)
{
    const char *slash = strrchr(part, '/');
    const char *name = slash ? slash + 1 : part;
    return text_of("%.*s_rels/%s.rels", (int)(name - part), part, name);
}

static const char *resolve(const char *part, const char *target)
{
    g_autofree char *folder = g_path_get_dirname(text_of("/%s", part));
    g_autofree char *path = g_canonicalize_filename(target, folder);
    return text_of("%s", path + 1);
}

/* The part that the relationship named by an attribute leads to. */
static const char *follow(const char *part, const char *attribute)
{
    const char *id = in_part(part, text_of("string(%s)", attribute));
    return resolve(part, in_part(links_of(part), text_of("string(//*[@Id='%s']/@Target)", id)));
}

static void assert_references(const char *part)
{
    GPtrArray *ids = matches_in(links_of(part), " Id=\"(.*?)\"");
    assert_distinct(ids);
    if (!*part)
        return;
    GPtrArray *used = matches_in(part, " r:\\w+=\"([^\"]+)\"");
    for (guint i = 0; i < used->len; i++)
        g_assert_true(has(ids, used->pdata[i]));
    assert_distinct(matches_in(part, "<p:cTn id=\"(.*?)\""));
    assert_distinct(matches_in(part, "<p:sldId id=\"(.*?)\""));
    assert_distinct(matches_in(part, "<p:cNvPr id=\"(.*?)\""));
}

/* Every part that the relationships lead to from the package's root, which is "". */
static GPtrArray *reachable_parts(void)
{
    GPtrArray *reached = g_ptr_array_new();
    g_ptr_array_add(reached, (char *)"");
    for (guint next = 0; next < reached->len; next++) {
        const char *part = reached->pdata[next];
        if (!g_file_test(scratch_file(links_of(part)), G_FILE_TEST_EXISTS))
            continue;
        assert_references(part);
        g_ptr_array_add(reached, (char *)links_of(part));
        GPtrArray *targets = matches_in(links_of(part), " Target=\"(.*?)\"");
        for (guint i = 0; i < targets->len; i++) {
            const char *target = resolve(part, targets->pdata[i]);
            if (!has(reached, target))
                g_ptr_array_add(reached, (char *)target);
        }
    }
    return reached;
}

/* What the Open Packaging Conventions ask, and that no part is missing or left over. */
static void assert_sound_package(char **parts)
{
    g_assert_cmpstr(parts[0], ==, "[Content_Types].xml");
    g_autoptr(GPtrArray) reached = reachable_parts();
    g_assert_cmpuint(reached->len, ==, g_strv_length(parts));
    GPtrArray *named = matches_in(parts[0], "PartName=\"/(.*?)\"");
    GPtrArray *extensions = matches_in(parts[0], "Extension=\"(.*?)\"");
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    g_ptr_array_add(command, (char *)"xmllint");
    g_ptr_array_add(command, parts[0]);
    guint xml_parts = 0;
    for (char **part = parts + 1; *part; part++) {
        g_assert_true(has(reached, *part));
        const char *extension = strrchr(*part, '.') + 1;
        bool is_xml = g_str_equal(extension, "xml");
        xml_parts += is_xml;
        g_assert_true(is_xml ? has(named, *part) : has(extensions, extension));
        if (!strstr(*part, "/media/"))
            g_ptr_array_add(command, *part);
    }
    g_assert_cmpuint(named->len, ==, xml_parts);
    g_ptr_array_add(command, NULL);
    command_output((const char *const *)command->pdata, true);
}

static void assert_children(const char *part, const char *parent, const char *names)
{
    g_auto(GStrv) wanted = g_strsplit(names, " ", -1);
    g_autoptr(GString) query = g_string_new("normalize-space(concat(''");
    for (guint i = 1; i <= g_strv_length(wanted) + 1; i++)
        g_string_append_printf(query, ", ' ', local-name((//`%s`)[1]/*[%u])", parent, i);
    g_assert_cmpstr(in_part(part, g_string_append(query, "))")->str), ==, names);
}

static void assert_same_file(const char *part, const char *name)
{
    g_assert_true(g_bytes_equal(bytes_of(scratch_file(part)), bytes_of(scratch_file(name))));
}

static const char *slide_part(int slide)
{
    return follow("ppt/presentation.xml", text_of("//`sldId`[%d]/@*[name()='r:id']", slide));
}

static const char *notes_of(const char *slide)
{
    return resolve(slide,
                   in_part(links_of(slide), "string(//*[contains(@Type, '/notesSlide')]/@Target)"));
}

/* LibreOffice forgives another order or a missing element, and PowerPoint does not. */
static void test_schema_order(void)
{
    static const char *const SEQUENCES[][3] = {
        {"presentation", "presentation", "sldMasterIdLst notesMasterIdLst sldIdLst sldSz notesSz"},
        {"slideMasters/slideMaster1", "sldMaster", "cSld clrMap sldLayoutIdLst txStyles"},
        {"slideMasters/slideMaster1", "bgPr", "solidFill effectLst"},
        {"notesMasters/notesMaster1", "notesMaster", "cSld clrMap notesStyle"},
        {"notesSlides/notesSlide2", "txBody", "bodyPr lstStyle p p"},
        {"theme/theme1", "themeElements", "clrScheme fontScheme fmtScheme"},
        {"theme/theme1", "fmtScheme", "fillStyleLst lnStyleLst effectStyleLst bgFillStyleLst"},
        {"slides/slide1", "sld", "cSld clrMapOvr"},
        {"slides/slide2", "sld", "cSld clrMapOvr timing"},
        {"slides/slide2", "spTree", "nvGrpSpPr grpSpPr sp pic pic"},
        {"slides/slide2", "pic", "nvPicPr blipFill spPr"},
        {"slides/slide2", "seq", "cTn prevCondLst nextCondLst"},
    };
    assert_sound_package(unpack(sample_story(sample_direction("transparent")), sample_settings()));
    for (size_t i = 0; i < G_N_ELEMENTS(SEQUENCES); i++)
        assert_children(text_of("ppt/%s.xml", SEQUENCES[i][0]), SEQUENCES[i][1], SEQUENCES[i][2]);
    g_assert_cmpstr(in_part("ppt/presentation.xml", "count(//`sldId`[@id >= 256])"), ==, "4");
    g_assert_cmpstr(in_part("ppt/presentation.xml", "concat(//`sldSz`/@cx, ' ', //`sldSz`/@cy)"),
                    ==, "12192000 6858000");
}

static void test_clips(void)
{
    Direction *direction = sample_direction("light");
    write_sample(sample_story(direction), "%d.png", sample_settings());
    direction->steps = (StepRange){2, 3};
    Story *story = sample_story(direction);
    write_sample(story, "%d.mp4", sample_settings());
    assert_sound_package(unpack(story, sample_settings()));
    g_assert_cmpstr(in_part("ppt/presentation.xml", "count(//`sldId`)"), ==, "2");
    for (int step = 2; step <= 3; step++) {
        const char *slide = slide_part(step - 1);
        assert_same_file(follow(slide, "//`videoFile`/@*"), text_of("%d.mp4", step));
        assert_same_file(follow(slide, "//`media`/@*"), text_of("%d.mp4", step));
        assert_same_file(follow(slide, "//`pic`[1]//`blip`/@*"), text_of("%d.png", step - 1));
        assert_same_file(follow(slide, "//`pic`[2]//`blip`/@*"), text_of("%d.png", step));
        g_assert_cmpstr(in_part(notes_of(slide), "string(//`t`)"), ==,
                        text_of("Headline %d", step));
    }
}

static void test_timing(void)
{
    Direction *direction = sample_direction("light");
    direction->steps = (StepRange){1, 1};
    unpack(sample_story(direction), sample_settings());
    static const char *const TRUTHS[] = {
        "//`cond`[@evt='onBegin']/`tn`/@val = //*[@nodeType='mainSeq']/@id",
        "//`cmd`[@cmd='playFrom(0.0)']//@spid = //`pic`[.//`videoFile`]//`cNvPr`/@id",
        "//`video`//@spid = //`cmd`//@spid",
        "//`set`//@spid = //`pic`[2]//`cNvPr`/@id",
        /* The motion takes 400 ms. */
        "//*[@presetClass='entr']/`stCondLst`//@delay = 800",
        "not(//*[@nodeType='clickEffect' or @nodeType='interactiveSeq'])",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(TRUTHS); i++)
        g_assert_cmpstr(in_part("ppt/slides/slide1.xml", TRUTHS[i]), ==, "true");
}

static void test_stills(void)
{
    Direction *direction = sample_direction("light");
    direction->steps.first = 2;
    direction->size = (Size){FRAME_UNITS, 4 * FRAME_UNITS};
    OutputSettings settings = {.scale = 0.1, .fps = SAMPLE_FPS, .stills = true};
    assert_sound_package(unpack(sample_story(direction), settings));
    assert_children(slide_part(2), "sld", "cSld clrMapOvr");
    assert_children(slide_part(2), "spTree", "nvGrpSpPr grpSpPr sp pic");
    g_assert_cmpstr(in_part("ppt/presentation.xml", "string(//`sldSz`/@cy)"), ==, "27432000");
}

static void test_text_stays_text(void)
{
    Direction *direction = sample_direction("light");
    direction->title = "<b>\x01&amp; @slides@\xff";
    direction->steps = (StepRange){1, 1};
    direction->edits = &(StepEdit){1, ODD_SYMBOLS, "_x0041_ \x1b\n@step@", -1};
    direction->edit_count = 1;
    assert_sound_package(unpack(sample_story(direction), sample_settings()));
    g_assert_cmpstr(in_part("docProps/core.xml", "string(//`title`)"), ==,
                    "<b>␁&amp; @slides@\uFFFD");
    const char *slide = slide_part(1);
    g_assert_cmpstr(in_part(slide, "string(//`p`)"), ==, ODD_SYMBOLS);
    g_assert_true(g_str_has_prefix(in_part(slide, "string(//`pic`[2]//@descr)"), ODD_SYMBOLS));
    g_assert_cmpstr(in_part(notes_of(slide), "string(//`p`[1])"), ==, ODD_SYMBOLS);
    g_assert_cmpstr(in_part(notes_of(slide), "string(//`p`[2])"), ==, "_x0041_ ␛ @step@");
    g_assert_cmpstr(in_part(notes_of(slide), "count(//`t`[contains(., '_x0041_')])"), ==, "0");
}

static void test_repeatable(void)
{
    Story *story = sample_story(sample_direction("light"));
    OutputSettings settings = sample_settings();
    g_setenv("TZ", "EAST-13", TRUE);
    write_sample(story, "a.pptx", settings);
    g_setenv("TZ", "WEST+11", TRUE);
    g_chmod(scratch_write("b.pptx", "old"), 0664);
    mode_t mask = umask(077);
    const char *replaced = write_sample(story, "b.pptx", settings);
    umask(mask);
    assert_same_file("a.pptx", "b.pptx");
    assert_contains(output_of("unzip", "-ZT", replaced), "20000101.120000");
    GStatBuf status;
    g_stat(replaced, &status);
    g_assert_cmpuint(status.st_mode & 0777, ==, 0664);
}

typedef struct {
    double from;
    int reports_left;
} Stop;

static bool go_on_until(double done, void *data)
{
    Stop *stop = data;
    return done < stop->from || --stop->reports_left > 0;
}

/* Among the pictures, among the clips, and while the parts are packed. */
static void test_stopped(void)
{
    Story *story = sample_story(sample_direction("light"));
    double limits[] = {0.01, 0.3, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        OutputSettings settings = sample_settings();
        settings.progress = go_on_until;
        settings.progress_data = &(Stop){limits[i], 3};
        assert_contains(refusal_of(story, "a.pptx", settings), "stopped");
        g_assert_cmpstr(scratch_names(), ==, "");
    }
}

static void test_limit(void)
{
    Story *story = sample_story(sample_direction("light"));
    g_assert_true(story_set_length(story, LIMIT_SLIDES, NULL));
    assert_contains(refusal_of(story, "a.pptx", sample_settings()), "limit of 10000");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/pptx/schema-order", test_schema_order);
    g_test_add_func("/pptx/clips", test_clips);
    g_test_add_func("/pptx/timing", test_timing);
    g_test_add_func("/pptx/stills", test_stills);
    g_test_add_func("/pptx/text-stays-text", test_text_stays_text);
    g_test_add_func("/pptx/repeatable", test_repeatable);
    g_test_add_func("/pptx/stopped", test_stopped);
    g_test_add_func("/pptx/limit", test_limit);
    return g_test_run();
}
