-- A store of format 3, as the second release wrote it. Never change the files in this folder.
PRAGMA journal_mode = WAL;
BEGIN TRANSACTION;
CREATE TABLE aliases (
	thread_id TEXT NOT NULL, 
	alias TEXT NOT NULL, 
	PRIMARY KEY (thread_id, alias)
);
INSERT INTO "aliases" VALUES('forum.example/1','forum.example/1');
INSERT INTO "aliases" VALUES('forum.example/1','title:training stops when pozedobo is attached');
INSERT INTO "aliases" VALUES('forum.example/41','forum.example/41');
INSERT INTO "aliases" VALUES('forum.example/41','title:loader dies after the first epoch');
INSERT INTO "aliases" VALUES('runbook/quota','runbook/quota');
CREATE TABLE changes (
	incident_id TEXT NOT NULL, 
	sequence BIGINT NOT NULL, 
	PRIMARY KEY (incident_id), 
	UNIQUE (sequence)
);
INSERT INTO "changes" VALUES('bca4a86850643ca',1798179596475081);
INSERT INTO "changes" VALUES('9bf504a038492ff',1798216827286283);
INSERT INTO "changes" VALUES('f84b9ba34d798d0',1798216827286284);
INSERT INTO "changes" VALUES('18d163aee00bb29',1798216829680053);
CREATE TABLE commits (
	number INTEGER NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "commits" VALUES(1798179595109259);
INSERT INTO "commits" VALUES(1798179595860602);
INSERT INTO "commits" VALUES(1798179596080644);
INSERT INTO "commits" VALUES(1798179596297649);
INSERT INTO "commits" VALUES(1798179596433600);
INSERT INTO "commits" VALUES(1798179596453016);
INSERT INTO "commits" VALUES(1798179596461651);
INSERT INTO "commits" VALUES(1798179596475081);
INSERT INTO "commits" VALUES(1798216827286285);
INSERT INTO "commits" VALUES(1798216829065652);
INSERT INTO "commits" VALUES(1798216829306422);
INSERT INTO "commits" VALUES(1798216829615334);
INSERT INTO "commits" VALUES(1798216829680053);
CREATE TABLE corrections (
	target TEXT NOT NULL, 
	incident_id TEXT NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (target)
);
INSERT INTO "corrections" VALUES('f84b9ba34d798d0-2','f84b9ba34d798d0','{"target":"f84b9ba34d798d0-2","text":"Give the container 16 GB of shared memory.","commands":["docker run --shm-size=16g trainer"]}');
INSERT INTO "corrections" VALUES('9bf504a038492ff','9bf504a038492ff','{"target":"9bf504a038492ff","hidden":true}');
INSERT INTO "corrections" VALUES('bca4a86850643ca-2','bca4a86850643ca','{"target":"bca4a86850643ca-2","status":"failed"}');
INSERT INTO "corrections" VALUES('18d163aee00bb29-ask-for-more','18d163aee00bb29','{"target":"18d163aee00bb29-ask-for-more","commands":["quota-request --add 2T","size = 2T"],"date":"2026-12-25","revision":"@00a87aec"}');
INSERT INTO "corrections" VALUES('18d163aee00bb29-c48c83ca2','18d163aee00bb29','{"target":"18d163aee00bb29-c48c83ca2","text":"Move the logs to the archive.","commands":["mv logs /archive"],"status":"documented","date":"2026-12-25","added":true,"url":"https://wiki.example/archive"}');
CREATE TABLE events (
	id TEXT NOT NULL, 
	handled BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "events" VALUES('52eab2e953959a49b5733604196c1080',1798216830);
CREATE TABLE gaps (
	id TEXT NOT NULL, 
	error TEXT NOT NULL, 
	searches INTEGER NOT NULL, 
	first_seen TEXT NOT NULL, 
	last_seen TEXT NOT NULL, 
	turned_down BOOLEAN NOT NULL, 
	offered TEXT NOT NULL, 
	checked BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "gaps" VALUES('48df3623de05186e','ZebraFault: marmalade reticulation exceeded',1,'2026-12-25','2026-12-25',0,'18d163aee00bb29-ask-for-more',1798216829680053);
CREATE TABLE head (
	schema_version INTEGER NOT NULL, 
	epoch TEXT NOT NULL, 
	last_change BIGINT NOT NULL, 
	last_vector BIGINT NOT NULL
);
INSERT INTO "head" VALUES(3,'3077b100e321d4fba901d3854239963e',1798216829680053,1798216829065652);
CREATE TABLE incidents (
	id TEXT NOT NULL, 
	thread_id TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	status TEXT NOT NULL, 
	hidden BOOLEAN NOT NULL, 
	facets TEXT NOT NULL, 
	gist TEXT NOT NULL, 
	record TEXT NOT NULL, 
	shown TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "incidents" VALUES('9bf504a038492ff','forum.example/1',0,'forum.example','confirmed',1,'','Training stops when pozedobo is attached GuzalapoError cannot attach pozedobo to nuzavole while samabatu is held My job stops with this','{"id":"9bf504a038492ff","thread_id":"forum.example/1","source":"forum.example","title":"Training stops when pozedobo is attached","post":1,"symptom":{"summary":"Training stops when pozedobo is attached","errors":["GuzalapoError: cannot attach pozedobo to nuzavole while samabatu is held"]},"post_errors":[{"post":1,"text":"GuzalapoError: cannot attach pozedobo to nuzavole while samabatu is held"}],"fixes":[{"id":"9bf504a038492ff-2","status":"confirmed","steps":[{"kind":"text","text":"Release it first. Run this:"},{"kind":"command","text":"sudo systemctl restart pozedobo"}],"text":"Release it first. Run this:","commands":["sudo systemctl restart pozedobo"],"error":"GuzalapoError: cannot attach pozedobo to nuzavole while samabatu is held","error_post":1,"remedy_chance":0.993,"worked_chance":0.919,"evidence":"That fixed it, thanks!","evidence_author":"asker","evidence_post":3,"accepted":true,"thread_id":"forum.example/1","post":2,"author":"helper"}]}','{"id":"9bf504a038492ff","thread_id":"forum.example/1","source":"forum.example","title":"Training stops when pozedobo is attached","post":1,"symptom":{"summary":"Training stops when pozedobo is attached","errors":["GuzalapoError: cannot attach pozedobo to nuzavole while samabatu is held"]},"post_errors":[{"post":1,"text":"GuzalapoError: cannot attach pozedobo to nuzavole while samabatu is held"}],"fixes":[{"id":"9bf504a038492ff-2","status":"confirmed","steps":[{"kind":"text","text":"Release it first. Run this:"},{"kind":"command","text":"sudo systemctl restart pozedobo"}],"text":"Release it first. Run this:","commands":["sudo systemctl restart pozedobo"],"error":"GuzalapoError: cannot attach pozedobo to nuzavole while samabatu is held","error_post":1,"remedy_chance":0.993,"worked_chance":0.919,"evidence":"That fixed it, thanks!","evidence_author":"asker","evidence_post":3,"accepted":true,"thread_id":"forum.example/1","post":2,"author":"helper"}],"hidden":true}');
INSERT INTO "incidents" VALUES('f84b9ba34d798d0','forum.example/41',0,'forum.example','confirmed',0,'
gpu=a100
platform=docker
cuda=12.1','Loader dies after the first epoch RuntimeError DataLoader worker pid is killed by signal Bus error On an A100 in Docker with CUDA the loader dies','{"id":"f84b9ba34d798d0","thread_id":"forum.example/41","source":"forum.example","title":"Loader dies after the first epoch","url":"https://forum.example/t/41","post":1,"symptom":{"summary":"Loader dies after the first epoch","errors":["RuntimeError: DataLoader worker (pid 77) is killed by signal: Bus error."]},"post_errors":[{"post":1,"text":"RuntimeError: DataLoader worker (pid 77) is killed by signal: Bus error."}],"environment":{"gpu":["A100"],"platform":["Docker"],"cuda":["12.1"]},"fixes":[{"id":"f84b9ba34d798d0-2","status":"confirmed","steps":[{"kind":"text","text":"Give the container more shared memory:"},{"kind":"command","text":"docker run --shm-size=8g trainer"}],"text":"Give the container more shared memory:","commands":["docker run --shm-size=8g trainer"],"error":"RuntimeError: DataLoader worker (pid 77) is killed by signal: Bus error.","error_post":1,"remedy_chance":0.995,"worked_chance":0.774,"key_change":"--shm-size=8g","evidence":"That fixed it, merci à vous!","evidence_author":"asker","evidence_post":4,"accepted":true,"thread_id":"forum.example/41","post":2,"author":"helper","url":"https://forum.example/t/41/2","attribution":{"site":"forum.example","url":"https://forum.example/t/41","authors":[{"name":"helper"},{"name":"asker"}],"licence":"CC BY-SA 4.0","licence_url":"https://creativecommons.org/licenses/by-sa/4.0/"}}],"links":[{"target":"forum.example/1","post":1}],"attribution":{"site":"forum.example","url":"https://forum.example/t/41","authors":[{"name":"asker","url":"https://forum.example/u/asker"}],"licence":"CC BY-SA 4.0","licence_url":"https://creativecommons.org/licenses/by-sa/4.0/"}}','{"id":"f84b9ba34d798d0","thread_id":"forum.example/41","source":"forum.example","title":"Loader dies after the first epoch","url":"https://forum.example/t/41","post":1,"symptom":{"summary":"Loader dies after the first epoch","errors":["RuntimeError: DataLoader worker (pid 77) is killed by signal: Bus error."]},"post_errors":[{"post":1,"text":"RuntimeError: DataLoader worker (pid 77) is killed by signal: Bus error."}],"environment":{"gpu":["A100"],"platform":["Docker"],"cuda":["12.1"]},"fixes":[{"id":"f84b9ba34d798d0-2","status":"confirmed","steps":[{"kind":"text","text":"Give the container 16 GB of shared memory."},{"kind":"command","text":"docker run --shm-size=16g trainer"}],"text":"Give the container 16 GB of shared memory.","commands":["docker run --shm-size=16g trainer"],"error":"RuntimeError: DataLoader worker (pid 77) is killed by signal: Bus error.","error_post":1,"remedy_chance":0.995,"worked_chance":0.774,"thread_id":"forum.example/41","post":2,"url":"https://forum.example/t/41/2","attribution":{"site":"forum.example","url":"https://forum.example/t/41","authors":[{"name":"helper"},{"name":"asker"}],"licence":"CC BY-SA 4.0","licence_url":"https://creativecommons.org/licenses/by-sa/4.0/","note":"Rewritten by a maintainer."},"worked":2,"corrected":true,"rewritten":true}],"links":[{"target":"forum.example/1","post":1}],"attribution":{"site":"forum.example","url":"https://forum.example/t/41","authors":[{"name":"asker","url":"https://forum.example/u/asker"}],"licence":"CC BY-SA 4.0","licence_url":"https://creativecommons.org/licenses/by-sa/4.0/"}}');
INSERT INTO "incidents" VALUES('18d163aee00bb29','runbook/quota',0,'runbook','documented',0,'
scheduler=slurm','Checkpoints stop on the shared volume OSError Errno code_122 Disk quota exceeded The project s quota is used up','{"id":"18d163aee00bb29","kind":"curated","thread_id":"runbook/quota","source":"runbook","title":"Checkpoints stop on the shared volume","url":"https://wiki.example/quota","symptom":{"summary":"The project''s quota is used up.","errors":["OSError: [Errno 122] Disk quota exceeded"]},"environment":{"scheduler":["slurm"]},"fixes":[{"id":"18d163aee00bb29-ce53fc297","status":"documented","steps":[{"kind":"text","text":"Delete old checkpoints."},{"kind":"command","text":"prune-checkpoints --keep 3"}],"text":"Delete old checkpoints.","commands":["prune-checkpoints --keep 3"],"key_change":"--keep 3","thread_id":"runbook/quota","url":"https://wiki.example/quota"},{"id":"18d163aee00bb29-ask-for-more","status":"suggested","steps":[{"kind":"text","text":"Ask for more space:"},{"kind":"command","text":"quota-request --add SIZE"},{"kind":"code","text":"size = 2T"}],"text":"Ask for more space:","commands":["quota-request --add SIZE","size = 2T"],"reproduced":"quota 4.06","thread_id":"runbook/quota","url":"https://wiki.example/quota"}]}','{"id":"18d163aee00bb29","kind":"curated","thread_id":"runbook/quota","source":"runbook","title":"Checkpoints stop on the shared volume","url":"https://wiki.example/quota","symptom":{"summary":"The project''s quota is used up.","errors":["OSError: [Errno 122] Disk quota exceeded"]},"environment":{"scheduler":["slurm"]},"fixes":[{"id":"18d163aee00bb29-ask-for-more","status":"suggested","steps":[{"kind":"text","text":"Ask for more space:"},{"kind":"command","text":"quota-request --add 2T"},{"kind":"code","text":"size = 2T"}],"text":"Ask for more space:","commands":["quota-request --add 2T","size = 2T"],"date":"2026-12-25","thread_id":"runbook/quota","url":"https://wiki.example/quota","worked":2,"corrected":true,"rewritten":true},{"id":"18d163aee00bb29-c48c83ca2","status":"documented","steps":[{"kind":"text","text":"Move the logs to the archive."},{"kind":"command","text":"mv logs /archive"}],"text":"Move the logs to the archive.","commands":["mv logs /archive"],"date":"2026-12-25","thread_id":"runbook/quota","url":"https://wiki.example/archive","added":true},{"id":"18d163aee00bb29-ce53fc297","status":"documented","steps":[{"kind":"text","text":"Delete old checkpoints."},{"kind":"command","text":"prune-checkpoints --keep 3"}],"text":"Delete old checkpoints.","commands":["prune-checkpoints --keep 3"],"key_change":"--keep 3","thread_id":"runbook/quota","url":"https://wiki.example/quota","did_not_work":1}]}');
CREATE TABLE links (
	incident_id TEXT NOT NULL, 
	alias TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	PRIMARY KEY (incident_id, alias, kind)
);
INSERT INTO "links" VALUES('f84b9ba34d798d0','forum.example/1','related');
CREATE TABLE search_days (
	day TEXT NOT NULL, 
	searches INTEGER NOT NULL, 
	answered INTEGER NOT NULL, 
	PRIMARY KEY (day)
);
INSERT INTO "search_days" VALUES('2026-12-25',1,0);
CREATE TABLE searchables (
	incident_id TEXT NOT NULL, 
	body BLOB NOT NULL, 
	PRIMARY KEY (incident_id)
);
INSERT INTO "searchables" VALUES('9bf504a038492ff',X'7801AD8F414EC3400C45AFF2F13AE200D9575DB1A9D895AA7212C30C9D8ED3B1879222EECE44204ED08D17DFB6DEFB5F74A9621E35534F4F0BDE7580B9CE866BF4000FD17AEA28E91BF57BDAD61B279E75538A961E23E7AC0E76E73160D69B4C3A285C91DBE18726C135C4368DCF3CB05744439034D1A1A322738A620DBB93246C82E8788DC5FC11BB9A7FD12FF939F01A7FCAD4F65D4B399FECA129ADFFCBF14FCCEAA4B0C55CCEA3279456898BFF2BAD3C599D1BEE9E2DBE7F004E25730E');
INSERT INTO "searchables" VALUES('f84b9ba34d798d0',X'7801AD904D4EC3301085AFF2F0AA95D2AA615314894521880D121282152064E2211ED5B1837F5A02E22EDC858BE104C48E1DCB9979F3DE37F3269E1385C8CE8A4A5C5A488B4DB95A812D6AD76CC917D873D438BDA937280F976581A809C649451E8A2954A210C6B5A2BA1557C946EEE8CC7BE72BD432CA8B6FDDDEF96C8559CF0AEBF51C1CB0656348E17140E0D64A53E12405D0B8BACC8ED4BB46A384729672F93BC3AC719EA052D7939A8BFB4278EA4DC6C8F8E7BCA389AE71364AB639B11BC5414B9FA33ACAD550DDD96B2D239EF825F73816B9EF1BC6E707762E85831C363A0E0F3F37A9E90BF0C962B108BA5B047EA5E3A316D14F1123C2449D09FEF5037F9EFCFE05E0CE936D');
INSERT INTO "searchables" VALUES('18d163aee00bb29',X'7801958E310BC2301484FFCAE32D2E45B06336A1CE0EBA9522253D6D6CCD4BF31211C4FF6E04C1D9E996FBBEBB272F199A9C78367C1C4121CA1536AD94962CA927A7941503E5B0E68A67B9B069797FD8C528D1505BD20B6DEABAA3C6E9F485F0B0C080A110CE93F6779CEC083B05713E71577144981DB46C36989140320FF4ABE89AB6457696483789200DBD8529367C660BF6C785EEF506E1774DFD');
CREATE TABLE sources (
	name TEXT NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "sources" VALUES('forum.example','{"name":"forum.example","url":"https://forum.example","kind":"discourse","cursor":{"scopes":{"all":{"listed_until":"2024-05-02T00:00:00Z","stored":{"41":"1a2b3c4d+"},"due":{"42":"5e6f7a8b"},"walks":{"everything":{"newest":"2024-05-03T00:00:00Z","place":"2 "}},"full":{"started":"2024-05-03T00:00:00Z","unconfirmed":["41"],"gone":["40"]},"notes":{"shown":["17"]}}}},"last_sync":"2024-05-02T00:05:00Z"}');
CREATE TABLE threads (
	id TEXT NOT NULL, 
	curated BOOLEAN NOT NULL, 
	source TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	body BLOB NOT NULL, 
	extraction INTEGER DEFAULT '1' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "threads" VALUES('forum.example/1',0,'forum.example','29c3ec3cef3586ca872c6f91f3b20f7c',X'78015DD04D6FC2300C06E0BFE2E55C31B1DD7A9F76DA05718349B88D5932D2388A9D8D82FADF17F645C525CA87E3F791CFC65BD39A3DE7322CE888430A74BF348D51AF81EACB3AA38F3EBE812827814F4711129FC872C7E00550157B47B67E492C2AA6DD9C4D2C4347D9B4CBC66051C7756B500EF5AA311DDBB11E5F4678E7EEAFAB5707EABCB4DBB88DBBDD6E1B9FCB0903267ECA99730B3DC6C8FA9B76052843AC851F1CA8D27C5D0507EC50CBC5E628D8EF76666AAEA88719AA56A4B96A45815008BCC2DE67D105AC4ABC9149B10C328AD2D06B804CA298F5DFF4135833FA9E92D6C1B49A0BCD018F33C0CD54D60E2FC947B295D0D4608C07B933D3EBF4059FC595D3',2);
INSERT INTO "threads" VALUES('forum.example/41',0,'forum.example','12b8d2ffce7bf13bebc7c98fbaf256cf',X'78017D53DB6A1B3110FD95A99E12587B775D9794C535E452FA5228B4E9432FC128D2D82BAC95842E495C937FC9BFF4C73A5A77EBC450C33E68353367E69C39DA322559C396D6A76E8C0FBC731ACB69CD0A166CF2020F6314485ED36D1BA30B4D59BEAC8CBBDAA8A2CEA51F2D97E8412A0CC097918EB145582A1F22A0B3A225B88EFB75723D62A773DFC863AE15DA06947411F92AB0E6079356ACD1B39B826925D0F4B35D5EC2C5B7D19773988E2B4AD5CAAC73EE968AFC0A23C1BC9C2F13733650A07E24A07CDCE59BD4DD127853178CA7D85A3A321E72BFE162718C772A8764E191E6970B9E9B4FAAC97454BD1955F5755D3555FEBE13E0AD951B8ACEDCFC93016EE0BCAE2A5006AE7A8605DCABD8C2E5D7AB73A827E3BAE845D37B299B59E9E633E7713E1356E2FC73325175F8DE7BEB1BB8E291FFD5FDDE7A6200274E49383B3B051560ADB44609B71B086A65B86EE02205C05C3A9E953D1CA11374E61D23176D8766D088777931D17365C6DAAE2825E243E6D9EF126A90D6E04FF30F114E84F50832750EE529A51F95D0658AA1DCC33FDE3C165B366C66322C82FAB5A85DBF9ABD921FD41DF642096B220D48BCBBDC3CB4DC13E10EE96F73A8DCCE52E09381D128B4DD28A85FF8EEED0AFA21D01F2A42DE5C2E59137DC26CB63592795E17CCA3D39B45B43BFB08818E1C30A41DE39C9F4B392161FEE3E8E7FCA7CFF80F66DBD3BF6E79A487F54054552C88AE170A7E3FC19D4DE155F60B2335FF009D5A4B78',2);
INSERT INTO "threads" VALUES('runbook/quota',1,'runbook','93c74a16833991f00539e2ec4955ed24',X'78015552B16E1B310CFD15824B973BBB718A0E0774289A0C9932245302A3502526564F272AA2E43835FCEFA5CED7B49D4E201F1FDF7BBC237A8703BE542E063B14AED99216728D3F98472D155F42AB7CDB911D13FB5804A470028E507604B233991CEC39D4891A459D2693DF74E25EBB29F34FB2E583C0BC02BC401585D7B4522CE5CC597078C4DBBBEBF61EE051BF91E162B3D9C295977199A3832572E470DB61E06765F711C4ECE9BB7DD7D508E3DE678E13C582C311459BAE06CA6D85849A27DC9E3AAC3928C1AE9424C37AFDEA47BFA2839952A0F59F209EFC819AB023163A28175E51A042C0C1C1DF8DD24C4831A52A161D5B8D201655D9A1658D21BAD95CD234A9FF670CFA7E244A70D9EC8CF4A6264C7C6E29BF374EDDF17C1A2363FFC4B99F38CFF1164A6761A38FED74B33E3DD359E6574D4CD1D0D020C9581AB0512DE04595EA5BF0B3DF3ED34B25292ACB380777370FD7FF0FB9B6799910FF8BE00B6CEEF1A4E233E9855DB5EA79F98BE0D3EAE367ED9D7E038B13CB70',2);
CREATE TABLE vectors (
	incident_id TEXT NOT NULL, 
	model TEXT NOT NULL, 
	sequence BIGINT NOT NULL, 
	vector BLOB NOT NULL, 
	PRIMARY KEY (incident_id, model), 
	UNIQUE (sequence)
);
INSERT INTO "vectors" VALUES('18d163aee00bb29','Xenova/all-MiniLM-L6-v2',1798179596297649,X'D2A8E79DB9A6A2AD962ABAAC07A0EE22FC22B529B0228AA6C3251FA5C8ACA7A97CA473A7C71FE09DE6A86F2735ABE630492C572612AA828417A5E423DC9E13A652ABD2A5B4304B2CF5AA65A6BAA95BA885A6012B86A3042C60A97427A21C33AC8E28BAA3D421F129B228D125C625E8AC9D2C3727DC21EE2308A97DA5F92512AA9A28F3A35C961625EBACF22EF923922D92A0182A1E28472A329CD7265E911DA4A7AC9C9D5CA2E42766ABD7AAB6ACF41BBD2C9CAB342EDE23372C00A50A9880A9F6218529652BC2A4EBA96AABE19FDBA65926922CC62BB4A225AB71A07729459E32A82E28532FEF291FA9B3A6BEAC60A2D0A482AAF62070ACADA778A37E2300005900BCAA8F210228DA2C802965A682281FAF2BAD352289A98197D3ACEDA449AC24275C2E5BAE4EA81E2CE6AE38A83AA88AA4AA28B32711A9BC29132861AEB92E232A12A244A607262924E929F6AC30198828AC24568345AB9D95EBA759A0B827DDA5E72A06A9AA9944A89BA5C797C4A21429C6A81A291627152B9322DF2952281C2B752A5424F420FF2D6924E7AB08AEDD2B3C2DBFAA69AB711D6A2B35A9E82BA5AFBFB04DA788AD76AA04A11CAA272C84AF041F0F2BF7AC2E2A24997EAD008031A7002A7B2735AB3F2E81266CA86F127EA7A62953ACE7A981A4F324B8AEC31DF52DFC9F572EC0253B22D426B7286D2179A9CE2911A8412452267D2A9027B5A7F5AF7BA87F244FABFBA05E23D6A53B994C2D75A95628B2A868A78A29022CB5A86AA2BBAC94295EA50A2C1C2EC9284DA8B528952DAB263CA315218A19C2AC771D03A4AF204BA79328CA2770286EA97E2D152C622DD4AD5728C7AC6AACBB2B2126FFAB41A93E9B862693205BA65D9BA9232DA9252774ACBEAA4216042AE92A00809D2BA6264E230929AF2C4EAC17A52730E4A7392CC5281A8C1722862579B0E8216FAA2B2CC2159527CA295CAA58A411ADACA8E524292ECD2B2AA31FAEA0A8AFAC9BAA2BA8E2A7BF25531D3EA08D2C6426D3A9B12D3E2606A76D25672C6FB1DA2D6CAD02A1939C67A5D5A8BF2BA42A629C5FABC31FEFA63629572D802BD2A672A8');
INSERT INTO "vectors" VALUES('9bf504a038492ff','Xenova/all-MiniLM-L6-v2',1798216829065651,X'64A8B9A570AD13994CAC74281C28ADA26DABE7A6AA2A7F241BAB872E14A7A62C07258F280A2A63A5F9289924671D64A334AD452465ABBEA4EB2215AEED1F66A224208EAB3225C32DE9AC9B2936931E99532D46A54DA450AC1328632A0E249526B9252691E2B0B0AE4A25F4259EA5F3A2C328B627D8A922A92B9F6F2B89AC26A6BEA6A81E25955BA38BA932235028CBA9A2A8F524F7A6962D5929212B1F2EB0AA16A8B1A54B206E1ED2254A28969F9A243D29A9293D2C112C689DEBA4F32744A6A7AD6D2A2FB0D321E5261BAAD696E0285399151F51261FAE511F8DA822A89D2C8F2627A49CA753303CAFB82C3DAD5D23A0A76BA826A8E0AA809B0CAC07260000702973AEDA1F4920F32AD3A620ABDEA90E27C4A39BACC2A76F2109A68C99C1A6E326F52C92A4DC2A842CAF9B37AFC0236D29AE326E2397A4D709F52C849F0B2EC49721A0DDACDFACC5A285A681A891ACD5A312A999A7EB2A9C289BB0662DE129D20D592D479F08AA10AA7599C7A9F6242E23C42F4C27F0A8F72A9F24262A83A5BA28E7ABB0AC03A4CA28899CFDA6A4A85D11532CFFA9A0AC7624C7276A93BDA78B2B3F141D2155AD6B2A7A29EB28072A9CA63A2F1A19E42BEEA85925A02B0080C92BB1A72CAA79941E26899DB7A777238CAE18250CA2BBAD701E85241CAA8C24CD278F2C41ACAEA75DA4912960285D214D1B752754AC552766100E2D41A54BA63AB00CA521AC5621F9A606A0162151245E2CEFA72A26E92CD82004AD322850AE14AC94A48124F9034D29E58942283B280B294DB021B0AFAC9C2B45A4F92413A6CE2D7E27002D0E312B2AFDA094A61E2E8A29811715A6FC2BE9ADB51684240BADD9A99DA791A8B11E9121722CAB2C862CC424D0A8EBAB7628732CD72E2FA8008065A52FA851A78525572BEF0AF7AFBC2380A869A1182051A07C16682D852C5D28E528EC8D259EF0AAEB2646A8471CB22C29A026272DAA492CFCA81C27F524599F36ABD0A53DA87A2C6D2B1AA8E123BBAB6C250529A7A1262DE59EBB2694AA12ACB9AB34A428A742A5A824982999284623942864AD3BA41E2D50AC1BA91DA7E595');
INSERT INTO "vectors" VALUES('f84b9ba34d798d0','Xenova/all-MiniLM-L6-v2',1798216829065652,X'14ACDD228C151EA9B3A987ACF4AC681E79168FA3FAA69CA8BEA142A88192D0202A27EEA64FAAD7A4E3AC9D2DE6ACA326BD24B1ADAC9CA7AD4529EA1E4B2A91A118AAF525C22CA52EB09D65AEC0A54EA52730B7A909A93D2919A6E8A3882D52A5662CEE25B3140AA98926C62B83A3C6AB8A293EA15621471590AA95244C27F0A0BD299C9D9123DEACFC9A4D207A2DD7A842A584A67EAA582E8A24E9AE84A532A326ABFEA2BD2A87AC3821D8A889A479ABC82A5EA540A0F229D31C222DAC221EA91DA4B9252CACA92015AA4E29232A4E30F79CF32183A8212431B03E25A52D9BA9182036254F2B43A763AC8F9FCCAB43ACBB9D64AEEEA1641F40AC7B287B9E0000FCA7C3B02C2BDD28222FC1A8D6A9B8A6192CB72440AB9EA73599A39B3F99A0AA86A190A23D2330254E2BCAAA09AC99AE472402295EA8E3AB12282122F9254BA83629BBA493ABC8AC592D522E51AE9C2660A7FC9579206BA1F028B0AF732779269515AF29E928D8AC50A987241520A8AAA8A94EA80226762A70227C998B285E28E92A671A99265C29A2A84A2F55A7FF21AF2B87A2F72F1BAC0D24A0A4D2AD8522812A5AA88A262BA0ADACC215C528772988A65E2A7328642DD1215025E9AD008061A684A4A29A1527372D7CA9852A552CD718BC9775211EA5EFAABC2EBFA994230BA97AA941AE112A812B4829FC1DD48B9C9DA1A6E2A76BA29CA82D24562A3C2C2C25652E3BA83A2E0728692737A89EA7562F8F2623A6C02A8FA884AB76212F2AA8AD6BA44F8FC320E02A9A2DA1294F27A82ECBA11BAD2222B72C7BAD6C2B19A8BC2D59AC0719722EA9A05E2C972CDA2D0BADE724B5AB9C242CADCEAA7F2BF824BBA937A839205F1CA529662B402EE827BB268DA9DDA99AAEB7A8532E78A4008066A5322898A442AC9E2B2CAC3E8BA72C09A51728D19F7F281FA9EA273029252CC91D199C3B2471AFC8AA9D264515F7AAECA78524E028852A82A582A4CDAD3DA92FAA2FAAAD265F2C8C2C23A9CF9B6A2407AAC626962162AA5C298A2CE5A87D2A5BAA0F2DD9288DA1B19D5AA8C5A065AEF6AE1AA280ACD02A032DCA2C269B06A6');
CREATE TABLE votes (
	fix_id TEXT NOT NULL, 
	voter TEXT NOT NULL, 
	incident_id TEXT NOT NULL, 
	worked BOOLEAN NOT NULL, 
	PRIMARY KEY (fix_id, voter)
);
INSERT INTO "votes" VALUES('f84b9ba34d798d0-2','6971b8bc163336a54d756246624dc6af','f84b9ba34d798d0',1);
INSERT INTO "votes" VALUES('f84b9ba34d798d0-2','10c52aa6d711959f1479dff858a150bb','f84b9ba34d798d0',1);
INSERT INTO "votes" VALUES('18d163aee00bb29-ce53fc297','b0fc406c9834c8fa6ba227721e30da08','18d163aee00bb29',0);
INSERT INTO "votes" VALUES('18d163aee00bb29-ask-for-more','3869c2bc7df827ad47fa1d1ce40bf8e0','18d163aee00bb29',0);
INSERT INTO "votes" VALUES('18d163aee00bb29-ask-for-more@00a87aec','b8b0194e0d3b5c40227d412ee5b39001','18d163aee00bb29',1);
INSERT INTO "votes" VALUES('18d163aee00bb29-ask-for-more@00a87aec','b8b0194e0d3b5c4064da7af1706a6dc5','18d163aee00bb29',1);
CREATE INDEX ix_threads_extraction ON threads (extraction);
CREATE INDEX ix_threads_source ON threads (source);
CREATE INDEX incidents_in_order ON incidents (thread_id, position);
CREATE INDEX incidents_by_source ON incidents (source, hidden, status);
CREATE INDEX aliases_by_name ON aliases (alias, thread_id);
CREATE INDEX links_by_target ON links (alias, incident_id, kind);
CREATE INDEX ix_votes_incident_id ON votes (incident_id);
CREATE INDEX ix_corrections_incident_id ON corrections (incident_id);
COMMIT;
