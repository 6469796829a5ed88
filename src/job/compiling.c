#include "job/compiling.h"

#include "report/compiler.h"
#include "story/compiler/film.h"

static bool reads(const Bytecode *code)
{
    for (Address address = 0; address < (Address)code->instructions->len; address++) {
        if (bytecode_at(code, address)->opcode == OP_READ)
            return true;
    }
    return false;
}

static Vm *run_program(const Bytecode *code, const Job *job, ProgramStreams streams, GError **error)
{
    VmOptions options = {job_text(job, OPTION_INPUT), NULL, streams.output,
                         (int64_t)job->max_steps};
    const Setting *path = job->latest[OPTION_INPUT_FILE];
    g_autoptr(Source) file = NULL;
    if (path && !g_str_equal(path->text, "-")) {
        file = setting_load(path, error);
        if (!file)
            return NULL;
        options.input = file->text;
    }
    if (!options.input)
        options.more_input = streams.input;
    if (!options.echo && options.more_input && reads(code))
        options.echo = streams.prompts;
    Vm *vm = vm_new(code, options);
    vm_run(vm);
    return vm;
}

Facts *compiling_facts(const Job *job, ProgramStreams streams, GError **error)
{
    g_autoptr(Source) source = setting_load(job->latest[OPTION_PROGRAM], error);
    if (!source)
        return NULL;
    g_autoptr(Facts) facts = g_new0(Facts, 1);
    CompileOptions options = {job->stage, .record = job->latest[OPTION_OUTPUT] != NULL};
    facts->compilation = compilation_new(source, options, error);
    if (!facts->compilation)
        return NULL;
    if (facts->compilation->code && job->stage == STAGE_RUN) {
        facts->vm = run_program(facts->compilation->code, job, streams, error);
        if (!facts->vm)
            return NULL;
    }
    return g_steal_pointer(&facts);
}

void compiling_report(const Facts *facts, const Job *job, Report report)
{
    if (!facts->vm || facts->vm->streams.echo != report.stream)
        report_stage(report, facts->compilation, facts->vm, job->stage);
}

Story *compiling_story(const Facts *facts, const Job *job, const Direction *direction,
                       GError **error)
{
    CompilerShow show = {facts->compilation, facts->vm, .most_steps = job->excerpt};
    show.parse_view.panels = job_text(job, OPTION_PANELS);
    show.parse_view.collapse_units = job->flags[OPTION_COLLAPSE_UNITS];
    return (job->latest[OPTION_STAGE] ? stage_story_new : film_story_new)(show, direction, error);
}

Story *compiling_figure(const Facts *facts, const Job *job, const Direction *direction,
                        GError **error)
{
    return facts->compilation->syntax
               ? compiler_ast_figure_new(facts->compilation, direction, error)
               : compiling_story(facts, job, direction, error);
}

char *compiling_explain(const Facts *facts)
{
    const ProgramFault *fault = compilation_fault(facts->compilation, facts->vm);
    return fault ? diagnostic_format(facts->compilation->source, fault->span, fault->message)
                 : NULL;
}
