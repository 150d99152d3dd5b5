#include "automata/contradiction.h"
#include "base/random.h"
#include "support/machine_text.h"
#include "support/sample_text.h"
#include "support/test.h"

#include <string.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void assert_table(const char *text, const char *expected)
{
    assert_sample(text, NULL, "csv", expected);
}

static void assert_refused_with(const char *text, const ReadOptions *options, const char *part)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Document) document = document_parse("f", text, strlen(text), options, &error);
    assert_contains(error ? error->message : text, part);
    assert_null(document);
}

static const ReadOptions BY_TIME = {.order_column = "time"};

TEST(tables_as_spreadsheets_save_them)
{
    const char *tables[] = {
        "trace,input,output\n1,a,x\n2,b,y\n1,b,z\n",
        "\xef\xbb\xbfSession ID;Request;Response\r\n1;a;x\r\n;;\r\n2;b;y\r\n1;b;z",
        "sep=;\nconn;in;out\n1;a;x\n2;b;y\n1;b;z\n",
        "Door log, March,,\n,,\nOUTPUT,Note,Input,Case\nx,\"two\nlines\",a,1\ny,5\" disk,b,2\nz,,b,1\n",
        "2024/03/01 export\ntrace,input,output\n1,a,x\n2,b,y\n1,b,z\n",
        "\"trace\"\t\"input\"\t\"output\"\n\"1\"\t\"a\"\t\"x\"\n2\tb\ty\n1\tb\tz\n",
        "id | event | reply\n1 | a | x\n2 | b | y\nid | event | reply\n1 | b | z\n",
        ",id,trace,input,output,\n0,7,1,a,x,\n1,8,2,b,y,\n2,9,1,b,z,\n",
        "trace,time,input,output\n-,ms,-,-\n1,1,a,x\n2,2,b,y\n1,3,b,z\n",
        "trace,input,output\n-,,\n1,a,x\n2,b,y\n1,b,z\n",
        "trace,delay,input,output\n,[1/s],,\n1,1,a,x\n2,2,b,y\n1,3,b,z\n",
        "trace,input,output\nint,string,string\n1,a,x\n2,b,y\n1,b,z\n",
        "trace,input,output\n[-],[-],[-]\np,a,x\nq,b,y\np,b,z\n",
        "| trace | input | output |\n|---|:---|---:|\n| 1 | a | x |\n| 2 | b | y |\n| 1 | b | z |\n",
        "#,trace,input,output\n1,1,a,x\n2,2,b,y\n3,1,b,z\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        assert_table(tables[i], "a/x b/z\nb/y\n");
    assert_table("input,output\nint,id\ns,[ACK]\n", "int/id s/[ACK]\n");
    assert_table("input,output\n[SYN],-\na,1\n", "[SYN]/- a/1\n");
}

TEST(quoted_cells)
{
    assert_table("trace,input,output\n1, \"a \"\"b\"\"\" ,5\" disk\n1,\"\"\"\",\"\"\n",
                 "\"a \\\"b\\\"\"/\"5\\\" disk\" \"\\\"\"/(silence)\n");
}

TEST(logs_with_a_fields_directive)
{
#define ZEEK(fields) \
    "#separator \\x09\n#path\tftp\n#fields\t" fields "\n#types\ttime\tstring\tstring\tcount\n"
#define FIELDS "ts\tuid\tcommand\tcode"
    ReadOptions options = {.trace_columns = NAMES("uid"), .output_column = "code"};
    assert_sample(ZEEK(FIELDS) "1.5\tA\tUSER\t331\n1.6\tB\tLIST\t-\n#close\t2024-01-01\n" ZEEK(
                      FIELDS) "2\tA\t\"x\t230\n",
                  &options, "csv", "USER/331 \"\\\"x\"/230\nLIST/(silence)\n");
    assert_refused_with(ZEEK(FIELDS) "1\tA\tUSER\t331\n" ZEEK("ts\tuid\tcode\tcommand") "2\tA\t230\tPASS\n",
                        &options, "f:8: the fields change");
    assert_refused(ZEEK(FIELDS) "1\tA\tUSER\t331\n", "among: uid, code");
    assert_sample("Monday\n#fields,ts,uid,command,code\n1,A,USER,331\n", &options, "csv", "USER/331\n");
    assert_sample("#Version: 1.0\n#Fields: time uid command code\n00:34:23 A GET 200\n#Date: x\n", &options,
                  "csv", "GET/200\n");
}

TEST(data_is_not_taken_for_a_header)
{
    assert_table("trace,input,output\n1,a,x\n1,\"id;time;seq;input;output;\",y\n",
                 "a/x id;time;seq;input;output;/y\n");
}

TEST(replies_join_their_request)
{
    assert_table("conn,dir,msg\n1,in,a\n2,in,b\n1,out,x\n1,out,y\n2,in,a\n1,in,b\n2,out,x;y\n",
                 "a/x;y b/(silence)\nb/(silence) a/x\\;y\n");
    assert_table("conn,type,message\n1,Response,hello\n1,Request,a\n1,Response,x\n", "(start)/hello a/x\n");
    assert_table("trace,input,output\n1,a,x\n1,,y\n1,b,\n1,c,?\n2,,\n", "a/x;y b/(silence) c/?\n/\n");
    assert_sample("trace,input,output\n1,,x\n1,a,y\n", &(ReadOptions){.kind = "moore"}, "csv", "/x a/y\n");
}

TEST(unclear_directions_name_the_option)
{
    const char *from_client = "conn,dir,msg\n1,out,a\n1,in,x\n";
    assert_refused(from_client, "--request 'out'");
    assert_sample(from_client, &(ReadOptions){.request = "OUT"}, "csv", "a/x\n");
    assert_sample(from_client, &(ReadOptions){.request = "in"}, "csv", "(start)/a x/(silence)\n");
    assert_table("conn,dir,msg\n1,S,220\n1,C,HELO\n1,S,250\n", "(start)/220 HELO/250\n");
    assert_refused("conn,dir,msg\n1,in,a\n1,up,x\n", "f:3: the direction 'up'");
}

TEST(options_name_the_columns)
{
    const char *text = "Peer;Nach;Wer;Was\np;2;B;x\np;1;A;a\n";
    ReadOptions options = {.trace_columns = NAMES("peer"),
                           .order_column = "Nach",
                           .direction_column = "Wer",
                           .symbol_column = "Was",
                           .request = "A"};
    assert_sample(text, &options, "csv", "a/x\n");
    assert_refused(text, "--symbol-column");
    assert_refused("peer,input,output\np,a,x\n",
                   "--trace-column A,B ('none' for a single trace) among: peer");
    assert_sample("peer,input,output\np,a,x\nq,b,y\n", &(ReadOptions){.trace_columns = NAMES("none")}, "csv",
                  "a/x b/y\n");
    assert_table("input,output\na,x\nb,y\n", "a/x b/y\n");
    assert_table("time,input,output\n5,a,x\n5,b,y\n", "a/x b/y\n");
    assert_refused("seq,input,output\n1,a,x\n1,b,y\n2,a,x\n", "'seq' does not rise");
    assert_refused("step,input,output\n1,a,x\n2,b,y\n1,a,x\n", "'step' does not rise");
    assert_refused("id,peer,input,output\n1,p,a,x\n2,p,b,y\n", "'id' differs on every row");
    assert_refused("session,connection,input,output\n1,1,a,x\n", "either 'session' or 'connection'");
}

TEST(several_columns_may_share_a_role)
{
    const char *text = "Log\nip,port,day,hour,verb,path,code\n"
                       "a,1,2024-01-02,0:10,GET,x,404\na,2,2024-01-01,9:00,PUT,,201\n"
                       "b,1,2024-01-01,9:00,GET,y,200\na,1,2024-01-01,23:50,PUT,x,500\n";
    const char *expected = "\"PUT x\"/500 \"GET x\"/404\nPUT/201\n\"GET y\"/200\n";
    ReadOptions options = {.trace_columns = NAMES("ip, port"),
                           .order_column = "day,hour",
                           .input_column = "verb,path",
                           .output_column = "code"};
    assert_sample(text, &options, "csv", expected);
    options.trace_columns = NAMES("ip", "port");
    assert_sample(text, &options, "csv", expected);
    assert_sample("p,q,symbol\n1|,2,a\n1,|2,b\n", &(ReadOptions){.trace_columns = NAMES("p,q")}, "csv",
                  "a/?\nb/?\n");
    assert_sample("p;q;p,q;symbol\n1;1;7;a\n2;2;7;b\n", &(ReadOptions){.trace_columns = NAMES("p,q")}, "csv",
                  "a/? b/?\n");
}

TEST(a_capture_is_read_by_its_ends)
{
    assert_table(
        "Src Port,Source,Destination,Dst Port,message\n7,c,s,80,a\n8,c,s,80,b\n80,s,c,8,y\n80,s,c,7,x\n",
        "a/x\nb/y\n");
    assert_table("from,to,dir,message\nc,s,in,a\nd,t,in,b\ns,c,out,x\n", "a/x\nb/(silence)\n");
    assert_table("stream,from,to,message\n1,c,s,a\n2,c,s,b\n3,d,s,b\n1,s,c,x\n",
                 "a/x\nb/(silence)\nb/(silence)\n");
    const char *two_servers = "src,sport,dst,dport,message\nc,7,s,80,a\nc,7,t,80,b\nt,80,c,7,y\ns,80,c,7,x\n";
    assert_refused(two_servers, "'c:7' takes part in every row, but speaks first");
    assert_sample(two_servers, &(ReadOptions){.server = "80"}, "csv", "a/x\nb/y\n");
    assert_refused("time,from,to,message\n1,c,s,a\n2,s,c,x\n", "--server");
    assert_refused("from,to,message\nc,s,a\nd,s,b\nThe end\n", "f:4: 'The end' is not a row");
    assert_refused("from,to,input,output\ns0,s1,a,x\n", "--trace-column");
}

TEST(a_client_is_not_taken_for_the_server)
{
    const char *tftp = "src,sport,dst,dport,message\nc,5001,s,69,RRQ\ns,3445,c,5001,D1\nc,5001,s,3445,ACK\n"
                       "s,3445,c,5001,D2\n";
    assert_refused(tftp, "f:2: 'c:5001' takes part in every row, but speaks first");
    const ReadOptions settled[] = {
        {.client = "c"}, {.client = "5001"}, {.client = "c:5001"}, {.server = "s"}};
    for (size_t i = 0; i < G_N_ELEMENTS(settled); i++)
        assert_sample(tftp, &settled[i], "csv", "RRQ/D1 ACK/D2\n");
    assert_refused_with(tftp, &(ReadOptions){.client = "69"}, "f:3: '69' is not the one or the other");
    assert_refused_with(tftp, &(ReadOptions){.client = "c", .server = "s"}, "only one");

    const char *greeted = "from,to,message\ns,c,220\nc,s,QUIT\ns,c,221\nt,c,421\n";
    assert_refused(greeted, "--server 'c' or --client 'c'");
    assert_sample(greeted, &(ReadOptions){.client = "c"}, "csv", "(start)/220 QUIT/221\n(start)/421\n");
    assert_table("src,sport,dst,dport,message\nc,7,s,80,ACK\nc,8,s,80,RST\n",
                 "ACK/(silence)\nRST/(silence)\n");
}

/* One trace with these values in a column. Its symbols count the rows. */
static char *table_of(const char *column, const char *values)
{
    g_auto(GStrv) cells = g_strsplit(values, ",", -1);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "trace,%s,symbol\n", column);
    for (int row = 0; cells[row]; row++)
        g_string_append_printf(text, "1,%s,%d\n", cells[row], row + 1);
    return g_string_free(text, false);
}

TEST(a_name_alone_sorts_nothing)
{
    const char *cases[][3] = {
        {"time", "0.31,0.02,0.11,0.01", "f:3:"},
        {"time", "9,8,7,5", "f:3:"},
        {"time", "12:59:57,12:59:58,1:00:01,1:00:02", "f:4:"},
        {"time", "00:00:09,00:00:03,00:00:05,00:00:01", "f:3:"},
        {"time", "235958,235959,000001,000002", "f:4:"},
        {"time", "2024-10-27 02:58,2024-10-27 02:59,2024-10-27 02:00,2024-10-27 02:01", "f:4:"},
        {"ts", "1700000005,1700000006,1700000007,1700000001", "f:5:"},
        {"time", "3000000000,1500000000,2000000000,1200000000", "f:3:"},
        {"ts", "1700000005,1700000001,1700000007,1700000003", "f:3:"},
        {"seq", "254,255,0,1", "f:4:"},
        {"seq", "3,4,1,2", "f:4:"},
        {"seq", "3000000900,3000000050,3000000901,3000000051", "f:3:"},
        {"step", "2,3,0,1", "f:4:"},
        {"step", "1,2,1,2", "f:4:"},
        {"position", "5,3,4,1", "f:3:"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = table_of(cases[i][0], cases[i][1]);
        g_autofree char *message = g_strdup_printf("%s '%s' is lower here than in the trace's row before; "
                                                   "sort by it with --order-column '%s', or keep "
                                                   "the order of the rows with --order-column none",
                                                   cases[i][2], cases[i][0], cases[i][0]);
        assert_refused(text, message);
        assert_sample(text, &(ReadOptions){.order_column = "none"}, "csv", "1/? 2/? 3/? 4/?\n");
    }
    assert_refused("trace,date,time,symbol\n1,2024-01-02,0:01,b\n1,2024-01-01,23:59,a\n",
                   "--order-column 'date,time'");
}

TEST(values_that_can_only_be_an_order_sort)
{
    const char *cases[][3] = {
        {"step", "3,1,2", "2/? 3/? 1/?\n"},
        {"seq", "3,1,2,0", "4/? 2/? 3/? 1/?\n"},
        {"ts", "1700000005.5,1700000001,1700000003,1700000002", "2/? 4/? 3/? 1/?\n"},
        {"time", "2024-03-01 10:02,2024-03-01 10:01,2024-03-01 10:00", "3/? 2/? 1/?\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = table_of(cases[i][0], cases[i][1]);
        assert_table(text, cases[i][2]);
    }
    assert_table("No.,trace,symbol\n4,1,c\n3,1,b\n2,2,d\n1,1,a\n", "a/? b/? c/?\nd/?\n");
}

TEST(a_counter_breaks_ties_only_if_it_agrees_with_the_times)
{
    assert_sample("id,seq,time,symbol\n1,3,6,c\n1,2,5,b\n1,1,5,a\n", &BY_TIME, "csv", "a/? b/? c/?\n");
    assert_sample("id,seq,time,symbol\n1,7,6,c\n1,900,5,a\n1,20,5,b\n1,8,7,d\n", &BY_TIME, "csv",
                  "a/? b/? c/? d/?\n");
    assert_table("id,seq,time,symbol\n1,900,5,a\n1,20,5,b\n", "a/? b/?\n");
}

TEST(equal_times_in_a_log_with_the_newest_first)
{
    const char *text = "trace,time,symbol\n1,6,c\n1,5,b\n1,5,a\n";
    assert_refused_with(text, &BY_TIME, "--ties reverse");
    assert_sample(text, &(ReadOptions){.ties = "reverse"}, "csv", "a/? b/? c/?\n");
    assert_sample(text, &(ReadOptions){.ties = "keep"}, "csv", "b/? a/? c/?\n");
    assert_refused_with("no,trace,time,symbol\n1,1,6,c\n2,1,5,b\n3,1,5,a\n", &BY_TIME, "--ties reverse");
    assert_refused("trace,time,symbol\n2,6,d\n2,6,c\n1,5,b\n1,5,a\n", "--ties reverse");
    assert_sample("trace,time,symbol\n1,6,c\n1,5,b\n1,4,a\n", &BY_TIME, "csv", "a/? b/? c/?\n");
}

TEST(words_have_one_label)
{
    assert_table("id,symbol,label\n1,a,\n2,,false\n1,b,1.0\n3,a,-1\n", "# kind: dfa\na/? b/1\n/0\na/?\n");
    assert_refused("id,symbol,label\n1,a,0\n1,b,1\n", "f:3: the label differs");
    assert_refused("word,symbol,label\n1,a,0\n2,b,maybe\n", "f:3: the label 'maybe'");
}

TEST(broken_rows_name_their_line)
{
    assert_refused("trace,input,output\n1,\"a\nb\",x\n1,a,x,y\n", "f:4: the row has 4 cells");
    assert_refused("trace,input,output\n1,a,x\n,b,y\n", "f:3: the trace column 'trace' is empty");
    assert_refused("trace,input,output\n1,a,x\n1,\"b,y\n1,c,z\n", "f:3: a quote is not closed");
    assert_refused("trace,input,output\n1,a,x\n1,\"b\"c,y\n", "f:3: a quote is out of place");
    assert_refused("trace,input,output\n1,a,x\nThe end\n", "f:3: 'The end' is not a row");
    assert_refused("trace,input,output\n", "no sequences");
}

static char *table_in_order(const char *first, const char *second, const char *third)
{
    return g_strdup_printf("trace;time;symbol\n1;%s;c\n1;%s;a\n1;%s;b\n", third, first, second);
}

TEST(rows_are_put_in_order)
{
    const char *rising[][3] = {
        {"9", "10", "100"},
        {"-1.5", "-1.25", "1e1"},
        {"0,5", "2,25", "1.200,5"},
        {"999,5", "1\u00a0000,5", "1\u202f200"},
        {"999", "1,000", "1,000,000"},
        {"1700000000123456788", "1700000000123456789", "1700000000123456790"},
        {"1700000000.123456788", "1700000000.123456789", "1700000001"},
        {"9:59:59.9", "9:59:59.95", "10:00"},
        {"11:59 AM", "12:01 PM", "1:00 pm"},
        {"2024-03-01T12:00:00+02:00", "2024-03-01T10:30:00Z", "2024-03-01 06:00:00 -0500"},
        {"2024-03-01T10:00:00.10Z", "2024-03-01T10:00:00.20Z", "2024-03-01T10:00:00.30Z"},
        {"31.12.2023 23:59", "01.01.2024 00:00", "02.01.2024"},
        {"02/01/2024", "13/01/2024", "01/02/2024"},
        {"1/2/24 9:00", "1/13/24 8:00", "2/1/24 7:00"},
        {"01/02/2024 09:00", "01/02/2024 10:00", "01/03/2024 08:00"},
        {"Feb 28 23:59:59", "Feb 29 00:00:00", "Mar  1 00:00:00"},
        {"31/Jan/2024:10:00:00 +0100", "31/Jan/2024:09:30:00 +0000", "01/Feb/2024:08:00:00 +0000"},
        {"31-Jan-24", "1 February 2024 10:00", "Mar 1, 2024"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rising); i++) {
        g_autofree char *text = table_in_order(rising[i][0], rising[i][1], rising[i][2]);
        assert_sample(text, &BY_TIME, "csv", "a/? b/? c/?\n");
    }
    assert_sample("id,date,time,symbol\n1,2024-01-02,00:01,b\n1,2024-01-01,23:59,a\n", &BY_TIME, "csv",
                  "a/? b/?\n");
    assert_sample("id,time,symbol\n1,2,b\n1,1.250,a\n", &BY_TIME, "csv", "a/? b/?\n");
}

TEST(an_ambiguous_order_is_refused)
{
    const char *cases[][4] = {
        {"02/01/2024", "01/02/2024", "03/03/2024", "year-month-day"},
        {"1.250", "2", "3", "thousands separators"},
        {"00:00:01", "00:00:02", "23:59:59", "midnight, but its times have no date"},
        {"Jan 1 00:00:01", "Jan 1 00:00:02", "Dec 31 23:59:59", "New Year"},
        {"soon", "2", "3", "f:3: 'soon' in the order column 'time'"},
        {"2024-01-01", "2", "3", "like those above it"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = table_in_order(cases[i][0], cases[i][1], cases[i][2]);
        assert_refused_with(text, &BY_TIME, cases[i][3]);
        assert_sample(text, &(ReadOptions){.order_column = "none"}, "csv", "c/? a/? b/?\n");
    }
}

TEST(contradictions_name_the_rows_of_the_replies)
{
    const char *text = "Log\nconn,dir,msg\n1,in,a\n2,in,a\n\n2,out,y\n1,out,x\n";
    g_autoptr(Document) document = document_parse("f", text, strlen(text), NULL, NULL);
    g_autoptr(GError) error = NULL;
    assert_false(contradiction_check(document->sample, "f", &error));
    assert_string_equal(error->message,
                        "f:6: step 1 answers 'y' to 'a', but line 7 answers 'x' after the same inputs");
}

TEST(written_cells_stay_text)
{
    const char *text = "=1+1/-x 007/@a 7/TRUE '=a/'b \"\"/\"?\" a;=b/1e5\n";
    g_autoptr(Document) document = document_parse("f", text, strlen(text), NULL, NULL);
    g_autoptr(GString) table = document_render(document, "csv", NULL);
    assert_string_equal(table->str, "trace,step,input,output\n1,1,'=1+1,'-x\n1,2,'007,'@a\n1,3,7,'TRUE\n"
                                    "1,4,''=a,'b\n1,5,','?\n1,6,\"a;=b\",'1e5\n");
    assert_table(table->str, text);
}

/* Draws a trace, as it should be read and as the rows of a log. */
static void draw_trace(Random *random, uint32_t trace, GString *expected, GPtrArray *rows)
{
    uint32_t milliseconds = 0;
    for (uint32_t steps = 1 + random_below(random, 6); steps--;) {
        uint32_t replies = random_below(random, 3);
        for (uint32_t message = 0; message <= replies; message++) {
            char symbol = (char)('a' + random_below(random, 3));
            milliseconds += 1 + random_below(random, 900);
            g_ptr_array_add(rows, g_strdup_printf("2024-03-01 10:00:%02u.%03u,%u,%s,%c\n",
                                                  milliseconds / 1000, milliseconds % 1000, trace,
                                                  message ? "reply" : "request", symbol));
            g_string_append_printf(expected, "%s%c", message > 1 ? ";" : message ? "/" : "", symbol);
        }
        g_string_append_printf(expected, "%s%c", replies ? "" : "/(silence)", steps ? ' ' : '\n');
    }
}

TEST(shuffled_logs_give_back_their_traces)
{
    Random random = {1};
    int sorted_unasked = 0;
    for (int round = 0; round < 200; round++) {
        g_autoptr(GString) expected = g_string_new(NULL),
                           text = g_string_new("time,conn,direction,message\n");
        g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
        for (uint32_t trace = 0; trace < 5; trace++) {
            /* One row of each trace comes first, which fixes the order of the traces. */
            uint32_t first = rows->len;
            draw_trace(&random, trace, expected, rows);
            g_autofree char *row =
                g_ptr_array_steal_index(rows, first + random_below(&random, rows->len - first));
            g_string_append(text, row);
        }
        while (rows->len) {
            g_autofree char *row = g_ptr_array_steal_index(rows, random_below(&random, rows->len));
            g_string_append(text, row);
        }
        assert_sample(text->str, &BY_TIME, "csv", expected->str);
        g_autoptr(Document) unasked = document_parse("f", text->str, text->len, NULL, NULL);
        if (unasked)
            assert_table(text->str, expected->str);
        sorted_unasked += unasked != NULL;
    }
    assert_true(sorted_unasked > 190);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_as_spreadsheets_save_them),
        cmocka_unit_test(data_is_not_taken_for_a_header),
        cmocka_unit_test(replies_join_their_request),
        cmocka_unit_test(unclear_directions_name_the_option),
        cmocka_unit_test(options_name_the_columns),
        cmocka_unit_test(several_columns_may_share_a_role),
        cmocka_unit_test(a_capture_is_read_by_its_ends),
        cmocka_unit_test(equal_times_in_a_log_with_the_newest_first),
        cmocka_unit_test(quoted_cells),
        cmocka_unit_test(logs_with_a_fields_directive),
        cmocka_unit_test(a_client_is_not_taken_for_the_server),
        cmocka_unit_test(a_name_alone_sorts_nothing),
        cmocka_unit_test(values_that_can_only_be_an_order_sort),
        cmocka_unit_test(a_counter_breaks_ties_only_if_it_agrees_with_the_times),
        cmocka_unit_test(words_have_one_label),
        cmocka_unit_test(broken_rows_name_their_line),
        cmocka_unit_test(rows_are_put_in_order),
        cmocka_unit_test(an_ambiguous_order_is_refused),
        cmocka_unit_test(contradictions_name_the_rows_of_the_replies),
        cmocka_unit_test(written_cells_stay_text),
        cmocka_unit_test(shuffled_logs_give_back_their_traces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
