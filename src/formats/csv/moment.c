#include "formats/csv/moment.h"

#include <math.h>

enum { BILLION = 1000000000, DAY = 24 * 60 * 60 };
static const int64_t LARGEST = (INT64_C(1) << 62) - 1;

/* Appends the next digits to `*value`, and returns how many there were. A value past LARGEST stays past it.
 */
static int take_digits(const char **at, int64_t *value)
{
    const char *first = *at;
    for (; g_ascii_isdigit(**at); ++*at)
        *value = *value <= LARGEST / 10 ? *value * 10 + (**at - '0') : LARGEST + 1;
    return (int)(*at - first);
}

static uint32_t take_fraction(const char **at)
{
    uint32_t billionths = 0;
    for (uint32_t unit = BILLION / 10; g_ascii_isdigit(**at); ++*at, unit /= 10)
        billionths += (**at - '0') * unit;
    return billionths;
}

static bool parse_exponent(const char *text, Moment *moment)
{
    g_autofree char *with_point = g_strdelimit(g_strdup(text), ",", '.');
    char *end;
    double value = g_ascii_strtod(with_point, &end);
    if (*end || !(fabs(value) < (double)LARGEST))
        return false;
    *moment = (Moment){(int64_t)floor(value), (uint32_t)MIN((value - floor(value)) * BILLION, BILLION - 1)};
    return true;
}

static bool parse_number(const char *text, char point, char grouping, Moment *moment)
{
    const char *at = text + (*text == '-' || *text == '+');
    bool may_group = *at != '0';
    int64_t whole = 0;
    int digits = take_digits(&at, &whole);
    may_group &= digits >= 1 && digits <= 3;
    while (may_group && (*at == grouping || *at == ' ' || *at == '\'')) {
        at++;
        if (take_digits(&at, &whole) != 3)
            return false;
    }
    *moment = (Moment){whole};
    if (*at == point) {
        digits += g_ascii_isdigit(*++at);
        moment->billionths = take_fraction(&at);
    }
    if (digits && (*at == 'e' || *at == 'E'))
        return parse_exponent(text, moment);
    if (!digits || *at || moment->whole > LARGEST)
        return false;
    if (*text == '-')
        *moment = moment->billionths ? (Moment){-moment->whole - 1, BILLION - moment->billionths}
                                     : (Moment){-moment->whole, 0};
    return true;
}

static bool take_word(const char **at, const char *word)
{
    *at = skip_blanks(*at);
    if (g_ascii_toupper(**at) != *word || g_ascii_strncasecmp(*at, word, strlen(word)) != 0)
        return false;
    *at += strlen(word);
    return true;
}

static bool parse_zone(const char *at, Moment *moment)
{
    if (!*at || take_word(&at, "Z") || take_word(&at, "UTC") || take_word(&at, "GMT"))
        if (!*at)
            return true;
    char sign = *at++;
    int64_t hours = 0, minutes = 0;
    if (sign != '+' && sign != '-')
        return false;
    int digits = take_digits(&at, &hours);
    if (digits == 4) {
        minutes = hours % 100;
        hours /= 100;
    } else if (*at == ':') {
        at++;
        take_digits(&at, &minutes);
    }
    if (!digits || *at || hours > 24 || minutes > 59)
        return false;
    moment->whole -= (sign == '+' ? 60 : -60) * (hours * 60 + minutes);
    return true;
}

/* H:MM, H:MM:SS.F or MM:SS.F, then perhaps AM or PM, then perhaps a zone. */
static bool parse_time(const char *at, Moment *moment)
{
    int64_t parts[3] = {0};
    int count = 0;
    do {
        at += count > 0;
        int digits = take_digits(&at, &parts[count]);
        if (!digits || digits > 6 || (count && parts[count] > 60))
            return false;
    } while (++count < 3 && *at == ':');
    *moment = (Moment){0};
    if (*at == '.' || *at == ',') {
        at++;
        moment->billionths = take_fraction(&at);
        if (count == 2) {
            moment->whole = parts[0] * 60 + parts[1];
            return !*at;
        }
    }
    if (*at && take_word(&at, "AM"))
        parts[0] %= 12;
    else if (*at && take_word(&at, "PM"))
        parts[0] = parts[0] % 12 + 12;
    moment->whole = (parts[0] * 60 + parts[1]) * 60 + parts[2];
    return parse_zone(at, moment);
}

static uint32_t day_number(int64_t year, int64_t month, int64_t day)
{
    if (year < 100)
        year += year < 70 ? 2000 : 1900;
    if (year > 9999 || month > 12 || day > 31 || !g_date_valid_dmy(day, (GDateMonth)month, year))
        return 0;
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, day, (GDateMonth)month, year);
    return g_date_get_julian(&date);
}

static void parse_date(MomentCache *cache)
{
    enum { LEAP_YEAR = 2000 };
    const char *text = cache->date;
    uint32_t *day = cache->day;
    static const char months[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    int64_t numbers[3] = {0}, named_month = 0;
    int count = 0, first_digits = 0;
    day[READING_AMERICAN] = day[READING_EUROPEAN] = 0;
    for (const char *at = text; *at;) {
        if (g_ascii_isdigit(*at)) {
            if (count == 3)
                return;
            int digits = take_digits(&at, &numbers[count]);
            first_digits = count++ ? first_digits : digits;
            continue;
        }
        for (int month = 0; month < 12; month++)
            if (g_ascii_strncasecmp(at, months + 3 * month, 3) == 0)
                named_month = month + 1;
        for (bool in_word = g_ascii_isalpha(*at++); in_word && g_ascii_isalpha(*at);)
            at++;
    }
    bool year_first = first_digits == 4;
    cache->has_year = count > 1;
    if (named_month && count == 1)
        day[READING_EUROPEAN] = day_number(LEAP_YEAR, named_month, numbers[0]);
    else if (named_month && count == 2)
        day[READING_EUROPEAN] = day_number(numbers[!year_first], named_month, numbers[year_first]);
    else if (!named_month && count == 3)
        day[READING_EUROPEAN] =
            day_number(numbers[year_first ? 0 : 2], numbers[1], numbers[year_first ? 2 : 0]);
    bool two_ways = !named_month && count == 3 && !year_first && !strchr(text, '.');
    day[READING_AMERICAN] = two_ways ? day_number(numbers[2], numbers[0], numbers[1]) : day[READING_EUROPEAN];
}

static void parse_timestamp(const char *text, const char *time, MomentCache *cache, Moments *moments)
{
    Moment clock = {0};
    size_t length = time - text;
    if (*time ? !parse_time(time, &clock) : !length)
        return;
    if (length && (length != cache->date_length || memcmp(text, cache->date, length) != 0)) {
        memcpy(cache->date, text, length);
        cache->date[cache->date_length = length] = '\0';
        parse_date(cache);
    }
    moments->kind = !length ? MOMENT_TIME_OF_DAY : cache->has_year ? MOMENT_DATE : MOMENT_DAY_OF_YEAR;
    if (!*time && !cache->has_year)
        return; /* "Mar 24" may be a month */
    for (Reading reading = 0; reading < READINGS; reading++) {
        int64_t day = length ? cache->day[reading] : 0;
        moments->value[reading] = (Moment){day * DAY + clock.whole, clock.billionths};
        moments->valid[reading] = day || !length;
    }
}

void moment_parse(Field cell, MomentCache *cache, Moments *moments)
{
    *moments = (Moments){MOMENT_NUMBER};
    char text[MOMENT_LONGEST + 1] = {0};
    if (cell.length > MOMENT_LONGEST)
        return;
    memcpy(text, cell.bytes, cell.length);
    /* Spreadsheets put no-break spaces between thousands, and before PM. */
    g_autofree char *plain = g_str_is_ascii(text) ? NULL : g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    if (plain)
        g_strlcpy(text, plain, sizeof text);
    const char *time = strchr(text, ':');
    if (time) {
        while (time > text && g_ascii_isdigit(time[-1]))
            time--;
        if (time > text && strspn(time, "0123456789") == 4)
            time += strlen("2024:"); /* as in a web server's 05/Mar/2024:09:58:00 */
        parse_timestamp(text, time, cache, moments);
        return;
    }
    moments->valid[READING_AMERICAN] = parse_number(text, '.', ',', &moments->value[READING_AMERICAN]);
    moments->valid[READING_EUROPEAN] = parse_number(text, ',', '.', &moments->value[READING_EUROPEAN]);
    if (!moments->valid[READING_AMERICAN] && !moments->valid[READING_EUROPEAN])
        parse_timestamp(text, strchr(text, '\0'), cache, moments);
}
