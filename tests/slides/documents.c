#include "slides/documents.h"

#include "support/files.h"
#include "support/grammars.h"
#include "support/stories.h"

enum { BLOCK = 8 };

Story *odd_names_story(const char *title)
{
    Grammar *grammar = grammar_from_file(project_file("tests/cases/odd-names.y"));
    g_test_queue_destroy((GDestroyNotify)grammar_free, grammar);
    Telling *telling = telling_new(grammar, (Commission){ODD_SYMBOLS, .title = title});
    g_test_queue_destroy((GDestroyNotify)telling_free, telling);

    telling->direction.steps = (StepRange){ODD_REDUCTION_STEP, ODD_REDUCTION_STEP};
    story_free(telling->story);
    telling->story = parse_story_new(telling->trace, telling->analysis, &telling->direction,
                                     (ParseView){0}, NULL);
    return telling->story;
}

const char *xpath(const char *path, const char *expression)
{
    g_autoptr(GRegex) names = g_regex_new("`(\\w+)`", 0, 0, NULL);
    g_autofree char *plain =
        g_regex_replace(names, expression, -1, 0, "*[local-name()='\\1']", 0, NULL);
    const char *value = output_of("xmllint", "--nonet", "--xpath", plain, path);
    return text_of("%.*s", (int)strlen(value) - g_str_has_suffix(value, "\n"), value);
}

const char *refusal_of(Story *story, const char *name, OutputSettings settings)
{
    g_autoptr(Staging) staging = staging_new();
    g_autoptr(GError) error = NULL;
    const char *paths[] = {scratch_file(name), NULL};
    g_assert_false(output_write(story, paths, &settings, staging, &error));
    g_assert_nonnull(error);
    return text_of("%s", error->message);
}

static cairo_surface_t *read_png(const char *path)
{
    cairo_surface_t *picture = cairo_image_surface_create_from_png(path);
    g_test_queue_destroy((GDestroyNotify)cairo_surface_destroy, picture);
    g_assert_cmpint(cairo_surface_status(picture), ==, CAIRO_STATUS_SUCCESS);
    return picture;
}

static int block_mean(cairo_surface_t *picture, int left, int top, int channel)
{
    const uint8_t *bytes = cairo_image_surface_get_data(picture);
    int stride = cairo_image_surface_get_stride(picture);
    int sum = 0;
    for (int y = top; y < top + BLOCK; y++) {
        for (int x = left; x < left + BLOCK; x++)
            sum += bytes[y * stride + x * 4 + channel];
    }
    return sum / (BLOCK * BLOCK);
}

int picture_distance(const char *wanted, const char *shown, int top)
{
    cairo_surface_t *a = read_png(wanted);
    cairo_surface_t *b = read_png(shown);
    int width = cairo_image_surface_get_width(a);
    int height = cairo_image_surface_get_height(a);
    g_assert_cmpint(cairo_image_surface_get_width(b), >=, width);
    g_assert_cmpint(cairo_image_surface_get_height(b), >=, top + height);
    int distance = 0;
    for (int y = 0; y + BLOCK <= height; y += BLOCK) {
        for (int x = 0; x + BLOCK <= width; x += BLOCK) {
            for (int channel = 0; channel < 4; channel++) {
                int here = abs(block_mean(a, x, y, channel) - block_mean(b, x, top + y, channel));
                distance = MAX(distance, here);
            }
        }
    }
    g_test_message("%s: distance %d", wanted, distance);
    return distance;
}
