-- A database of schema 1, as the program of that time wrote it.
PRAGMA application_id = 1179864386;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE plan (
  id INTEGER PRIMARY KEY,
  experiment TEXT NOT NULL,
  used INTEGER NOT NULL, -- microseconds since 1970 when it last became the latest plan
  seed INTEGER NOT NULL,
  repeats INTEGER NOT NULL,
  runs INTEGER NOT NULL, -- planned rows of `results`
  reference TEXT, -- a label; NULL for none
  budget_seconds REAL, budget_evaluations INTEGER, -- NULL for no limit
  settings TEXT NOT NULL, -- JSON: the values of the top level, `budget` and `slurm`
  plots TEXT, -- JSON: an object of text values for each entry; NULL without the section
  folder TEXT NOT NULL, yaml TEXT NOT NULL);
INSERT INTO "plan" VALUES(6020663706878403823,'e',1799080225985941,1,1,9,'rpni',NULL,300,'{"name":"","description":"","seed":1,"repeats":1,"reference":"","max_states":"2m-1","stop":"solved","feedback":"none","seconds":0,"evaluations":300,"memory":"auto","hang":"auto","partition":"","time":"","account":"","tasks":"auto","options":""}',NULL,'/study',replace('targets: [{random: {kind: [mealy, dfa], states: 3}}, {files: log.traces}]\nsamples: {sequences: 6, length: 5}\nbudget: {evaluations: 300}\nmethods: [{use: rpni}, {use: hill-climb, stop: [solved, budget]}]\n','\n',char(10)));
CREATE TABLE plan_method (
  plan INTEGER NOT NULL, position INTEGER NOT NULL, -- from 0, in the file's order
  method INTEGER NOT NULL,
  label TEXT NOT NULL,
  axes TEXT NOT NULL, -- JSON: the settings that its entry varies
  twin INTEGER NOT NULL, -- how many earlier labels share this method, and so its runs
  PRIMARY KEY (plan, position)) WITHOUT ROWID;
INSERT INTO plan_method VALUES(6020663706878403823,0,4634809177769545501,'rpni','{}',0);
INSERT INTO plan_method VALUES(6020663706878403823,1,7762696387233524565,'hill-climb stop=solved','{"stop":"solved"}',0);
INSERT INTO plan_method VALUES(6020663706878403823,2,4051978212868361992,'hill-climb stop=budget','{"stop":"budget"}',0);
CREATE TABLE plan_cell (
  plan INTEGER NOT NULL, position INTEGER NOT NULL,
  cell INTEGER NOT NULL,
  count INTEGER NOT NULL, -- its targets are numbered 1 to count
  name TEXT NOT NULL, -- of the family; a random target adds its number
  sample_name TEXT NOT NULL,
  axes TEXT NOT NULL, -- JSON: kind, states, inputs, outputs, a file's target, the sample keys
  PRIMARY KEY (plan, position)) WITHOUT ROWID;
INSERT INTO plan_cell VALUES(6020663706878403823,0,1656774330876030340,1,'mealy-3x2x2',' sequences=6 length=5','{"kind":"mealy","states":3,"inputs":2,"outputs":2,"design":"random","sequences":6,"length":5,"noise":0,"structurally_complete":false}');
INSERT INTO plan_cell VALUES(6020663706878403823,1,183405405003810373,1,'dfa-3x2x2',' sequences=6 length=5','{"kind":"dfa","states":3,"inputs":2,"outputs":2,"design":"random","sequences":6,"length":5,"noise":0,"structurally_complete":false}');
INSERT INTO plan_cell VALUES(6020663706878403823,2,5750010659431577675,1,'log','','{"kind":"mealy","inputs":2,"outputs":2,"target":"log","design":"random","noise":0,"structurally_complete":false}');
CREATE TABLE method ( -- with its settings, budget and code
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  settings TEXT NOT NULL, -- JSON: resolved, with max_states, stop and feedback
  fingerprint INTEGER NOT NULL);
INSERT INTO method VALUES(4051978212868361992,'hill-climb','{"encoding":"transitions","fitness":"majority","restart_after":10000,"max_states":"2m-1","stop":"budget","feedback":"none"}',4166577341135122140);
INSERT INTO method VALUES(4634809177769545501,'rpni','{"max_states":"2m-1","stop":"solved","feedback":"none"}',-8311869572419561982);
INSERT INTO method VALUES(7762696387233524565,'hill-climb','{"encoding":"transitions","fitness":"majority","restart_after":10000,"max_states":"2m-1","stop":"solved","feedback":"none"}',4166577341135122140);
CREATE TABLE family ( -- one file, or the random targets of one shape
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  states INTEGER, -- m; NULL for a sample file
  inputs INTEGER NOT NULL, outputs INTEGER NOT NULL,
  copy INTEGER NOT NULL, -- how many files of the plan hold the same, and come earlier by path
  file TEXT, content BLOB, test_file TEXT, test_content BLOB);
INSERT INTO family VALUES(7749426241448906955,'mealy',NULL,2,2,0,'log.traces',X'612f3020622f3120612f310a622f3020612f300a',NULL,NULL);
INSERT INTO family VALUES(7957157868115369765,'dfa',3,2,2,0,NULL,NULL,NULL,NULL);
INSERT INTO family VALUES(8367253961202620777,'mealy',3,2,2,0,NULL,NULL,NULL,NULL);
CREATE TABLE cell ( -- a family with a way of sampling it, a seed, and the code that draws and grades
  id INTEGER PRIMARY KEY,
  family INTEGER NOT NULL,
  sample TEXT NOT NULL, -- JSON
  fingerprint INTEGER NOT NULL);
INSERT INTO cell VALUES(183405405003810373,7957157868115369765,'{"design":"random","sequences":6,"length":5,"noise":0,"structurally_complete":false}',3677604536805211760);
INSERT INTO cell VALUES(1656774330876030340,8367253961202620777,'{"design":"random","sequences":6,"length":5,"noise":0,"structurally_complete":false}',3677604536805211760);
INSERT INTO cell VALUES(5750010659431577675,7749426241448906955,'{"design":"random","sequences":"auto","length":"auto","noise":0,"structurally_complete":false}',3677604536805211760);
CREATE TABLE conditions ( -- times compare only within one row
  id INTEGER PRIMARY KEY,
  host TEXT NOT NULL, processor TEXT NOT NULL, cores INTEGER NOT NULL,
  build TEXT NOT NULL, jobs INTEGER NOT NULL);
INSERT INTO conditions VALUES(5380605503741245600,'host','processor',2,'fsmbench 0.1.0, gcc 12.2.0, x86_64, -O3',1);
CREATE TABLE run (
  cell INTEGER NOT NULL, number INTEGER NOT NULL, repeat INTEGER NOT NULL, -- both from 1
  method INTEGER NOT NULL,
  id INTEGER NOT NULL, -- 15 digits of a hash of those four
  seed INTEGER NOT NULL,
  conditions INTEGER NOT NULL,
  status TEXT NOT NULL, -- see store/record.h
  solved INTEGER NOT NULL, compact INTEGER, equivalent INTEGER, accuracy REAL,
  baseline REAL, -- the accuracy of a one-state machine on the target's test set
  states INTEGER, errors INTEGER, lower_bound INTEGER, rounds INTEGER,
  evaluations INTEGER NOT NULL,
  seconds REAL NOT NULL, -- charged: what reports compare
  wall_seconds REAL NOT NULL, cpu_seconds REAL NOT NULL,
  sequences INTEGER, length INTEGER,
  finished INTEGER NOT NULL, -- microseconds since 1970
  detail INTEGER NOT NULL,
  PRIMARY KEY (cell, number, repeat, method)) WITHOUT ROWID;
INSERT INTO run VALUES(183405405003810373,1,1,4051978212868361992,734316922963192,6837317677754440,5380605503741245600,'budget',1,1,0,0.70333333333333336589,0.77388888888888884842,2,0,NULL,NULL,300,7.8326000000000089995e-05,7.6112999977340223267e-05,7.8326000000000089995e-05,6,5,1799080225906024,5);
INSERT INTO run VALUES(183405405003810373,1,1,4634809177769545501,767272285551325,1838750897276302,5380605503741245600,'ok',1,1,0,0.70333333333333336589,0.77388888888888884842,2,0,NULL,NULL,4,1.8723999999999910853e-05,1.7493000086687970906e-05,1.8723999999999910853e-05,6,5,1799080225906171,6);
INSERT INTO run VALUES(183405405003810373,1,1,7762696387233524565,288785926781282,6837317677754440,5380605503741245600,'ok',1,0,0,0.73555555555555551805,0.77388888888888884842,5,0,NULL,NULL,14,2.1399999999999978067e-05,1.8955000086862128227e-05,2.1399999999999978067e-05,6,5,1799080225897854,4);
INSERT INTO run VALUES(1656774330876030340,1,1,4051978212868361992,823074451283345,7410055642890014,5380605503741245600,'budget',1,1,0,0.35899999999999998578,0.0,3,0,NULL,NULL,300,6.6545000000000102333e-05,6.5102000007755123078e-05,6.6545000000000102333e-05,6,5,1799080225896277,3);
INSERT INTO run VALUES(1656774330876030340,1,1,4634809177769545501,604858108214833,7100949611043811,5380605503741245600,'ok',1,1,1,1.0,0.0,3,0,NULL,NULL,4,0.00010295200000000001312,9.8023999953511520288e-05,0.00010295200000000001312,6,5,1799080225895832,1);
INSERT INTO run VALUES(1656774330876030340,1,1,7762696387233524565,266054690200050,7410055642890014,5380605503741245600,'ok',1,0,0,0.0080000000000000001665,0.0,5,0,NULL,NULL,7,8.2143999999999923675e-05,7.9980000009527429938e-05,8.2143999999999923675e-05,6,5,1799080225896096,2);
INSERT INTO run VALUES(5750010659431577675,1,1,4051978212868361992,266134371334685,1660305537273204,5380605503741245600,'budget',1,NULL,NULL,NULL,NULL,2,0,NULL,NULL,300,4.3421999999999991853e-05,4.2129000121349235996e-05,4.3421999999999991853e-05,2,3,1799080225906255,7);
INSERT INTO run VALUES(5750010659431577675,1,1,4634809177769545501,256660678996001,6552672638743209,5380605503741245600,'ok',1,NULL,NULL,NULL,NULL,2,0,NULL,NULL,3,0.00010350300000000001512,0.00010095899983753042761,0.00010350300000000001512,2,3,1799080226001334,10);
INSERT INTO run VALUES(5750010659431577675,1,1,7762696387233524565,337986523724856,1660305537273204,5380605503741245600,'budget',1,NULL,NULL,NULL,NULL,2,0,NULL,NULL,300,3.6868999999999704092e-05,3.5656999898492358624e-05,3.6868999999999704092e-05,2,3,1799080225906363,9);
CREATE TABLE superseded(
  cell INT,
  number INT,
  repeat INT,
  method INT,
  id INT,
  seed INT,
  conditions INT,
  status TEXT,
  solved INT,
  compact INT,
  equivalent INT,
  accuracy REAL,
  baseline REAL,
  states INT,
  errors INT,
  lower_bound INT,
  rounds INT,
  evaluations INT,
  seconds REAL,
  wall_seconds REAL,
  cpu_seconds REAL,
  sequences INT,
  length INT,
  finished INT,
  detail INT
);
INSERT INTO superseded VALUES(5750010659431577675,1,1,4634809177769545501,256660678996001,6552672638743209,5380605503741245600,'ok',1,NULL,NULL,NULL,NULL,2,0,NULL,NULL,3,8.6960000000003111197e-06,7.5240000114717986434e-06,8.6960000000003111197e-06,2,3,1799080225906297,8);
CREATE TABLE detail (
  id INTEGER PRIMARY KEY,
  message TEXT, -- why it failed
  progress BLOB, -- the convergence log: see store_decode_progress
  machine TEXT);
INSERT INTO detail VALUES(1,NULL,NULL,replace('digraph machine {\ns0 [label="s0"];\ns1 [label="s1"];\ns2 [label="s2"];\ns0 -> s1 [label="0/0"];\ns0 -> s0 [label="1/0"];\ns1 -> s2 [label="0/0"];\ns1 -> s0 [label="1/1"];\ns2 -> s1 [label="0/1"];\ns2 -> s0 [label="1/1"];\n__start0 [label="", shape=none, kind=mealy];\n__start0 -> s0;\n}\n','\n',char(10)));
INSERT INTO detail VALUES(2,NULL,X'0000803f59f36b385555553f000000403ee27238dedd5d3f0000404043a779386666663f0000a0409c9b80387777773f0000e04095fd83380000803f',replace('digraph machine {\ns0 [label="s0"];\ns1 [label="s1"];\ns2 [label="s2"];\ns3 [label="s3"];\ns4 [label="s4"];\ns0 -> s1 [label="0/0"];\ns0 -> s2 [label="1/0"];\ns1 -> s3 [label="0/0"];\ns1 -> s0 [label="1/1"];\ns2 -> s1 [label="0/0"];\ns2 -> s4 [label="1/0"];\ns3 -> s3 [label="0/1"];\ns3 -> s2 [label="1/1"];\ns4 -> s3 [label="0/0"];\ns4 -> s1 [label="1/1"];\n__start0 [label="", shape=none, kind=mealy];\n__start0 -> s0;\n}\n','\n',char(10)));
INSERT INTO detail VALUES(3,NULL,X'0000803f3d8d9a375555553f000000405569a737dedd5d3f00004040ad6eb3376666663f0000a040774cc1377777773f0000e0408f28ce370000803f',replace('digraph machine {\ns0 [label="s0"];\ns1 [label="s1"];\ns2 [label="s2"];\ns0 -> s1 [label="0/0"];\ns0 -> s0 [label="1/0"];\ns1 -> s2 [label="0/0"];\ns1 -> s0 [label="1/1"];\ns2 -> s2 [label="0/1"];\ns2 -> s0 [label="1/1"];\n__start0 [label="", shape=none, kind=mealy];\n__start0 -> s0;\n}\n','\n',char(10)));
INSERT INTO detail VALUES(4,NULL,X'0000803fd04f30375555553f0000604190246a370000803f',replace('digraph machine {\ns0 [label="s0"];\ns1 [label="s1"];\ns2 [label="s2"];\ns3 [label="s3", shape=doublecircle];\ns4 [label="s4"];\ns0 -> s1 [label="0"];\ns0 -> s2 [label="1"];\ns1 -> s3 [label="0"];\ns1 -> s3 [label="1"];\ns2 -> s4 [label="0"];\ns2 -> s0 [label="1"];\ns3 -> s4 [label="0"];\ns3 -> s2 [label="1"];\ns4 -> s0 [label="0"];\ns4 -> s0 [label="1"];\n__start0 [label="", shape=none, kind=dfa];\n__start0 -> s0;\n}\n','\n',char(10)));
INSERT INTO detail VALUES(5,NULL,X'0000803fdda3cc375555553f00006041a7aced370000803f',replace('digraph machine {\ns0 [label="s0"];\ns1 [label="s1", shape=doublecircle];\ns0 -> s1 [label="0"];\ns0 -> s0 [label="1"];\ns1 -> s1 [label="0"];\ns1 -> s0 [label="1"];\n__start0 [label="", shape=none, kind=dfa];\n__start0 -> s0;\n}\n','\n',char(10)));
INSERT INTO detail VALUES(6,NULL,NULL,replace('digraph machine {\ns0 [label="s0", shape=doublecircle];\ns1 [label="s1"];\ns0 -> s0 [label="0"];\ns0 -> s1 [label="1"];\ns1 -> s0 [label="0"];\ns1 -> s1 [label="1"];\n__start0 [label="", shape=none, kind=dfa];\n__start0 -> s0;\n}\n','\n',char(10)));
INSERT INTO detail VALUES(7,NULL,X'0000803fc37bff369a99193f0000d042017f9d37cdcc4c3f0000134341d6c5370000803f',replace('digraph machine {\ns0 [label="s0"];\ns1 [label="s1"];\ns0 -> s1 [label="a/0"];\ns0 -> s0 [label="b/0"];\ns1 -> s1 [label="a/1"];\ns1 -> s1 [label="b/1"];\n__start0 [label="", shape=none, kind=mealy];\n__start0 -> s0;\n}\n','\n',char(10)));
INSERT INTO detail VALUES(8,NULL,NULL,replace('digraph machine {\ns0 [label="s0"];\ns1 [label="s1"];\ns0 -> s1 [label="a/0"];\ns0 -> s0 [label="b/0"];\ns1 -> s0 [label="a/1"];\ns1 -> s1 [label="b/1"];\n__start0 [label="", shape=none, kind=mealy];\n__start0 -> s0;\n}\n','\n',char(10)));
INSERT INTO detail VALUES(9,NULL,X'0000803fbe36b8369a99193f0000d0423e8a8437cdcc4c3f0000134361c1a7370000803f',replace('digraph machine {\ns0 [label="s0"];\ns1 [label="s1"];\ns0 -> s1 [label="a/0"];\ns0 -> s0 [label="b/0"];\ns1 -> s1 [label="a/1"];\ns1 -> s1 [label="b/1"];\n__start0 [label="", shape=none, kind=mealy];\n__start0 -> s0;\n}\n','\n',char(10)));
INSERT INTO detail VALUES(10,NULL,NULL,replace('digraph machine {\ns0 [label="s0"];\ns1 [label="s1"];\ns0 -> s1 [label="a/0"];\ns0 -> s0 [label="b/0"];\ns1 -> s0 [label="a/1"];\ns1 -> s1 [label="b/1"];\n__start0 [label="", shape=none, kind=mealy];\n__start0 -> s0;\n}\n','\n',char(10)));
CREATE INDEX plan_method_key ON plan_method (plan, method, label, twin);
CREATE UNIQUE INDEX superseded_key ON superseded (cell, number, repeat, method, finished);
CREATE VIEW latest_plan AS SELECT * FROM plan p WHERE id =
  (SELECT id FROM plan WHERE experiment = p.experiment ORDER BY used DESC, id LIMIT 1);
CREATE VIEW plan_results AS SELECT
  r.id + pm.twin AS run, p.experiment, pm.label AS method, m.settings,
  pc.name || iif(f.file IS NULL, '-' || r.number, '') AS target, f.states AS target_states,
  pc.name || iif(f.file IS NULL, '-' || r.number, '') || pc.sample_name AS instance,
  r.sequences, r.length, r.repeat, r.seed, h.host, r.status,
  r.solved, r.compact, r.equivalent, r.accuracy, r.states, r.evaluations,
  r.wall_seconds, r.cpu_seconds,
  (SELECT machine FROM detail WHERE id = r.detail) AS machine,
  r.seconds, r.baseline, r.errors, r.lower_bound, r.rounds, h.build, h.jobs, pc.axes,
  (SELECT message FROM detail WHERE id = r.detail) AS message,
  p.id AS plan, pc.position AS cell_position, r.number, pm.position AS method_position, r.detail
  FROM plan p CROSS JOIN plan_cell pc ON pc.plan = p.id
  CROSS JOIN cell c ON c.id = pc.cell CROSS JOIN family f ON f.id = c.family
  CROSS JOIN run r ON r.cell = pc.cell AND r.number <= pc.count AND r.repeat <= p.repeats
  CROSS JOIN plan_method pm ON pm.plan = p.id AND pm.method = r.method
  CROSS JOIN method m ON m.id = r.method CROSS JOIN conditions h ON h.id = r.conditions;
CREATE VIEW results AS SELECT
  run, experiment, method, settings, target, target_states, instance, sequences, length, repeat,
  seed, host, status, solved, compact, equivalent, accuracy, states, evaluations, wall_seconds,
  cpu_seconds, machine, seconds, baseline, errors AS wrong_outputs, lower_bound, rounds,
  build, jobs, axes, message
  FROM plan_results WHERE plan IN (SELECT id FROM latest_plan);
COMMIT;
