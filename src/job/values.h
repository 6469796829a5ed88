/* What the options' values mean: the choices and readers that the table of options names. */
#pragma once

#include "job/job.h"

const char *const *method_names(void);
const char *const *numbering_names(void);
const char *const *values_choice_names(void);
const char *const *format_names(void);
const char *const *size_names(void);

/* Takes YAML's words for true and false. */
bool read_truth(const char *text, bool *truth, GError **error);

/* One of the option's choices, or several between commas. */
bool read_choice(Job *job, const Setting *setting, GError **error);
bool read_choices(Job *job, const Setting *setting, GError **error);

bool read_command(Job *job, const Setting *setting, GError **error);
bool read_method(Job *job, const Setting *setting, GError **error);
bool read_nth(Job *job, const Setting *setting, GError **error);
bool read_stage(Job *job, const Setting *setting, GError **error);
bool read_excerpt(Job *job, const Setting *setting, GError **error);
bool read_max_steps(Job *job, const Setting *setting, GError **error);
bool read_numbering(Job *job, const Setting *setting, GError **error);
bool read_values_choice(Job *job, const Setting *setting, GError **error);
bool read_token_rule(Job *job, const Setting *setting, GError **error);
bool read_format(Job *job, const Setting *setting, GError **error);
bool read_colors(Job *job, const Setting *setting, GError **error);
bool read_size(Job *job, const Setting *setting, GError **error);
bool read_steps(Job *job, const Setting *setting, GError **error);
bool read_step_edit(Job *job, const Setting *setting, GError **error);
bool read_parse(Job *job, const Setting *setting, GError **error);
bool read_fps(Job *job, const Setting *setting, GError **error);
bool read_speed(Job *job, const Setting *setting, GError **error);
bool read_hold(Job *job, const Setting *setting, GError **error);
