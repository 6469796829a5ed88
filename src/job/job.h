/* The description of one run, whether it came from options, a job file or the library. */
#pragma once

#include "job/setting.h"
#include "scene/direction.h"
#include "story/values/view.h"

struct Job {
    GPtrArray *settings;                 /* in the order given */
    const Setting *latest[OPTION_COUNT]; /* NULL for an option that was not given */
    bool flags[OPTION_COUNT];

    /* What the settings mean. Strings point into them. */
    const Command *command;
    Method method;
    Method second_method; /* METHOD_NONE unless two were given */
    guint64 nth;          /* the tree to show, from 1 */
    Numbering numbering;
    ValuesChoice values;
    ReportFormat format;
    GArray *token_rules; /* of TokenRule */
    GArray *colors;      /* of Color */
    GArray *edits;       /* of StepEdit */
    int width, height;   /* in pixels */
    int parse;           /* of a log; 0 if none was asked for */
    int fps;
    double speed;
    double hold; /* negative if not fixed */
    StepRange steps;
    CompilerStage stage;
    int excerpt; /* 0 for the usual */
    guint64 max_steps;
};

/* A job with every default. */
Job *job_new(void);
void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

/* An array that owns its jobs. */
GPtrArray *jobs_new(void);

/* Takes the setting over, and fails at its position if its value is wrong. */
bool job_set(Job *job, Setting *setting, GError **error);

/* Sets a copy of each setting. */
bool job_set_all(Job *job, const GPtrArray *settings, bool shared, GError **error);

/* An option's latest value, or NULL. */
const char *job_text(const Job *job, OptionId option);

/* As text or as a file. */
bool job_has_input(const Job *job);

/* A sentence that names what the job's command needs and was not given, or NULL. */
const char *job_shortfall(const Job *job);

/* Adds the paths of the files that the job reads to a set that owns its strings. */
void job_list_inputs(const Job *job, GHashTable *paths);
