/* A batch's times and uniforms, as columns of its passes. */
#include "runtime-viewer/graph/batch.h"
#include "runtime-viewer/graph/uniforms.h"

#include <stdlib.h>
#include <string.h>

/* The host can store what is the same for all pictures, unless only the device has it. */
static bool varies(const Strided *numbers) {
    return numbers->on_device || numbers->sizes[AXIS_PICTURE] != 1;
}

static bool add_column(StagePass *pass, const g2c_uniform *uniform, Column column, Error *error) {
    Columns *list = varies(&column.from) ? &pass->varying : &pass->shared;
    if (varies(&column.from) && !uniform->used)
        return true;
    if (list->count == list->capacity) {
        Column *items = reallocarray(list->items, 2 * list->count + 1, sizeof *items);
        if (!items)
            return fail_out_of_memory(error);
        *list = (Columns){items, list->count, 2 * list->count + 1};
    }
    list->items[list->count++] = column;
    return true;
}

bool batch_add_numbers(StagePass *pass, const g2c_uniform *uniform, size_t element,
                       const Strided *numbers, Error *error) {
    Column column = uniform_column(uniform, element, numbers, 1);
    column.folds = uniform->role == G2C_ROLE_PROGRESS;
    return add_column(pass, uniform, column, error);
}

static bool take_times(Batch *batch, const g2c_array *times, Error *error) {
    if (times->rank > 1)
        return fail(error, G2C_BAD_USAGE,
                    "'time' has the shape %s; it takes a number, or one for each picture",
                    shape_text(times).text);
    Strided numbers;
    if (!batch_take(batch, "time", times, (const int[]){AXIS_PICTURE}, &numbers, error))
        return false;
    if (!numbers.on_device && batch->count)
        batch->frame.time =
            number_load(strided_number(&numbers, (int)batch->count - 1, 0), numbers.type);
    if (!varies(&numbers))
        return true;
    batch->times = numbers;
    EACH_PASS (pass, batch) {
        for (size_t i = 0; i < pass->info->uniform_count; i++) {
            const g2c_uniform *uniform = &pass->info->uniforms[i];
            if ((uniform->role == G2C_ROLE_TIME || uniform->role == G2C_ROLE_PROGRESS) &&
                !batch_add_numbers(pass, uniform, 0, &numbers, error))
                return false;
        }
    }
    return true;
}

static bool check_numbers(const g2c_uniform *uniform, const Strided *numbers, Error *error) {
    if (numbers->on_device || uniform->scalar == G2C_FLOAT || uniform->scalar == G2C_DOUBLE)
        return true;
    int count = (int)strided_per_picture(numbers);
    for (int picture = 0; picture < numbers->sizes[AXIS_PICTURE]; picture++)
        for (int i = 0; i < count; i++)
            if (!setting_check_value(
                    uniform, number_load(strided_number(numbers, picture, i), numbers->type),
                    error))
                return false;
    return true;
}

static bool formula_reads(const char *formula, const char *name) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (const char *at = formula; at && (at = strchr(at, '$')); at++)
        if (strspn(at + 1, letters) == strlen(name) && strncmp(at + 1, name, strlen(name)) == 0)
            return true;
    return false;
}

static bool check_sizes_are_shared(const g2c_pass *pass, const g2c_uniform *uniform, Error *error) {
    return !(formula_reads(pass->width, uniform->name) ||
             formula_reads(pass->height, uniform->name)) ||
           fail(
               error, G2C_BAD_USAGE,
               "'%s' sets the size of a buffer, so it takes one value for all pictures, in host memory",
               uniform->name);
}

static bool take_value(Batch *batch, StagePass *pass, const g2c_value *value,
                       const g2c_uniform *uniform, size_t element, Error *error) {
    const g2c_array *array = &value->numbers;
    if (uniform->shape != G2C_SHAPE_NONE)
        return fail(error, G2C_BAD_USAGE, "'%s' is a %s, so it takes a texture", value->name,
                    uniform->type);
    bool whole_array = uniform->count > 1 && strcmp(value->name, uniform->name) == 0;
    size_t own_rank = (size_t)whole_array + (uniform->columns > 1) + (uniform->rows > 1);
    int axes[G2C_MAX_RANK];
    for (size_t i = 0; i < array->rank; i++)
        axes[i] =
            i == 0 && array->rank > own_rank ? AXIS_PICTURE : (int)(AXIS_COUNT - array->rank + i);
    Strided numbers;
    if (!batch_take(batch, value->name, array, axes, &numbers, error))
        return false;
    size_t count = strided_per_picture(&numbers);
    if (!setting_check_count(uniform, element, count, error))
        return fail(error, G2C_BAD_USAGE, "%s; its array has the shape %s", error->text,
                    shape_text(array).text);
    if (!check_numbers(uniform, &numbers, error))
        return fail(error, G2C_BAD_USAGE, "%s", error->text);
    if (varies(&numbers) && !check_sizes_are_shared(pass->info, uniform, error))
        return false;
    static const float zero = 0;
    const g2c_uniform *step = uniform_step(pass->info, uniform);
    Strided still = strided_list(&zero, NUMBER_FLOAT, 1);
    return add_column(pass, uniform,
                      uniform_column(uniform, element, &numbers,
                                     count > 1 ? count : uniform_components(uniform)),
                      error) &&
           (!step || add_column(pass, step,
                                uniform_column(step, 0, &still, uniform_components(step)), error));
}

bool batch_take_values(Batch *batch, Error *error) {
    const g2c_batch *call = batch->call;
    if (call->times && !take_times(batch, call->times, error))
        return false;
    for (size_t i = 0; i < call->value_count; i++) {
        const g2c_value *value = &call->values[i];
        if (!value->name || value->numbers.rank > G2C_MAX_RANK)
            return fail(error, G2C_BAD_USAGE, "a value needs a name, and at most %d axes",
                        G2C_MAX_RANK);
        bool found = false;
        EACH_PASS (pass, batch) {
            size_t element = 0;
            const g2c_uniform *uniform = uniform_find(pass->info, value->name, &element);
            if (uniform && !take_value(batch, pass, value, uniform, element, error))
                return false;
            found |= uniform != NULL;
        }
        if (!found) {
            fail_no_uniform(batch->batcher->player, value->name, error);
            error->status = G2C_BAD_USAGE;
            return false;
        }
    }
    return true;
}
