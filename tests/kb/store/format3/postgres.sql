CREATE TABLE public.aliases (
    thread_id text NOT NULL COLLATE pg_catalog."C",
    alias text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.changes (
    incident_id text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL
);
CREATE TABLE public.commits (
    number bigint NOT NULL
);
CREATE TABLE public.corrections (
    target text NOT NULL COLLATE pg_catalog."C",
    incident_id text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL
);
CREATE TABLE public.events (
    id text NOT NULL COLLATE pg_catalog."C",
    handled bigint NOT NULL
);
CREATE TABLE public.gaps (
    id text NOT NULL COLLATE pg_catalog."C",
    error text NOT NULL,
    searches integer NOT NULL,
    first_seen text NOT NULL COLLATE pg_catalog."C",
    last_seen text NOT NULL COLLATE pg_catalog."C",
    turned_down boolean NOT NULL,
    offered text NOT NULL,
    checked bigint NOT NULL
);
CREATE TABLE public.head (
    schema_version integer NOT NULL,
    epoch text NOT NULL,
    last_change bigint NOT NULL,
    last_vector bigint NOT NULL
);
CREATE TABLE public.incidents (
    id text NOT NULL COLLATE pg_catalog."C",
    thread_id text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL,
    hidden boolean NOT NULL,
    facets text NOT NULL,
    gist text NOT NULL,
    record text NOT NULL,
    shown text
);
CREATE TABLE public.links (
    incident_id text NOT NULL COLLATE pg_catalog."C",
    alias text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL
);
CREATE TABLE public.search_days (
    day text NOT NULL COLLATE pg_catalog."C",
    searches integer NOT NULL,
    answered integer NOT NULL
);
CREATE TABLE public.searchables (
    incident_id text NOT NULL COLLATE pg_catalog."C",
    body bytea NOT NULL
);
CREATE TABLE public.sources (
    name text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL
);
CREATE TABLE public.threads (
    id text NOT NULL COLLATE pg_catalog."C",
    curated boolean NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL,
    body bytea NOT NULL,
    extraction integer DEFAULT 1 NOT NULL
);
CREATE TABLE public.vectors (
    incident_id text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    vector bytea NOT NULL
);
CREATE TABLE public.votes (
    fix_id text NOT NULL COLLATE pg_catalog."C",
    voter text NOT NULL COLLATE pg_catalog."C",
    incident_id text NOT NULL COLLATE pg_catalog."C",
    worked boolean NOT NULL
);
INSERT INTO public.aliases VALUES ('forum.example/1', 'forum.example/1');
INSERT INTO public.aliases VALUES ('forum.example/1', 'title:training stops when pozedobo is attached');
INSERT INTO public.aliases VALUES ('forum.example/41', 'forum.example/41');
INSERT INTO public.aliases VALUES ('forum.example/41', 'title:loader dies after the first epoch');
INSERT INTO public.aliases VALUES ('runbook/quota', 'runbook/quota');
INSERT INTO public.changes VALUES ('bca4a86850643ca', 1798179596475081);
INSERT INTO public.changes VALUES ('9bf504a038492ff', 1798216827286283);
INSERT INTO public.changes VALUES ('f84b9ba34d798d0', 1798216827286284);
INSERT INTO public.changes VALUES ('18d163aee00bb29', 1798216829680053);
INSERT INTO public.commits VALUES (1798179595109259);
INSERT INTO public.commits VALUES (1798179595860602);
INSERT INTO public.commits VALUES (1798179596080644);
INSERT INTO public.commits VALUES (1798179596297649);
INSERT INTO public.commits VALUES (1798179596433600);
INSERT INTO public.commits VALUES (1798179596453016);
INSERT INTO public.commits VALUES (1798179596461651);
INSERT INTO public.commits VALUES (1798179596475081);
INSERT INTO public.commits VALUES (1798216827286285);
INSERT INTO public.commits VALUES (1798216829065652);
INSERT INTO public.commits VALUES (1798216829306422);
INSERT INTO public.commits VALUES (1798216829615334);
INSERT INTO public.commits VALUES (1798216829680053);
INSERT INTO public.corrections VALUES ('f84b9ba34d798d0-2', 'f84b9ba34d798d0', '{"target":"f84b9ba34d798d0-2","text":"Give the container 16 GB of shared memory.","commands":["docker run --shm-size=16g trainer"]}');
INSERT INTO public.corrections VALUES ('9bf504a038492ff', '9bf504a038492ff', '{"target":"9bf504a038492ff","hidden":true}');
INSERT INTO public.corrections VALUES ('bca4a86850643ca-2', 'bca4a86850643ca', '{"target":"bca4a86850643ca-2","status":"failed"}');
INSERT INTO public.corrections VALUES ('18d163aee00bb29-ask-for-more', '18d163aee00bb29', '{"target":"18d163aee00bb29-ask-for-more","commands":["quota-request --add 2T","size = 2T"],"date":"2026-12-25","revision":"@00a87aec"}');
INSERT INTO public.corrections VALUES ('18d163aee00bb29-c48c83ca2', '18d163aee00bb29', '{"target":"18d163aee00bb29-c48c83ca2","text":"Move the logs to the archive.","commands":["mv logs /archive"],"status":"documented","date":"2026-12-25","added":true,"url":"https://wiki.example/archive"}');
INSERT INTO public.events VALUES ('52eab2e953959a49b5733604196c1080', 1798216830);
INSERT INTO public.gaps VALUES ('48df3623de05186e', 'ZebraFault: marmalade reticulation exceeded', 1, '2026-12-25', '2026-12-25', false, '18d163aee00bb29-ask-for-more', 1798216829680053);
INSERT INTO public.head VALUES (3, '7d93277d10bc9f8aba1f77e1474eaf3b', 1798216829680053, 1798216829065652);
INSERT INTO public.incidents VALUES ('9bf504a038492ff', 'forum.example/1', 0, 'forum.example', 'confirmed', true, '', 'Training stops when pozedobo is attached GuzalapoError cannot attach pozedobo to nuzavole while samabatu is held My job stops with this', '{"id":"9bf504a038492ff","thread_id":"forum.example/1","source":"forum.example","title":"Training stops when pozedobo is attached","post":1,"symptom":{"summary":"Training stops when pozedobo is attached","errors":["GuzalapoError: cannot attach pozedobo to nuzavole while samabatu is held"]},"post_errors":[{"post":1,"text":"GuzalapoError: cannot attach pozedobo to nuzavole while samabatu is held"}],"fixes":[{"id":"9bf504a038492ff-2","status":"confirmed","steps":[{"kind":"text","text":"Release it first. Run this:"},{"kind":"command","text":"sudo systemctl restart pozedobo"}],"text":"Release it first. Run this:","commands":["sudo systemctl restart pozedobo"],"error":"GuzalapoError: cannot attach pozedobo to nuzavole while samabatu is held","error_post":1,"remedy_chance":0.993,"worked_chance":0.919,"evidence":"That fixed it, thanks!","evidence_author":"asker","evidence_post":3,"accepted":true,"thread_id":"forum.example/1","post":2,"author":"helper"}]}', '{"id":"9bf504a038492ff","thread_id":"forum.example/1","source":"forum.example","title":"Training stops when pozedobo is attached","post":1,"symptom":{"summary":"Training stops when pozedobo is attached","errors":["GuzalapoError: cannot attach pozedobo to nuzavole while samabatu is held"]},"post_errors":[{"post":1,"text":"GuzalapoError: cannot attach pozedobo to nuzavole while samabatu is held"}],"fixes":[{"id":"9bf504a038492ff-2","status":"confirmed","steps":[{"kind":"text","text":"Release it first. Run this:"},{"kind":"command","text":"sudo systemctl restart pozedobo"}],"text":"Release it first. Run this:","commands":["sudo systemctl restart pozedobo"],"error":"GuzalapoError: cannot attach pozedobo to nuzavole while samabatu is held","error_post":1,"remedy_chance":0.993,"worked_chance":0.919,"evidence":"That fixed it, thanks!","evidence_author":"asker","evidence_post":3,"accepted":true,"thread_id":"forum.example/1","post":2,"author":"helper"}],"hidden":true}');
INSERT INTO public.incidents VALUES ('f84b9ba34d798d0', 'forum.example/41', 0, 'forum.example', 'confirmed', false, '
gpu=a100
platform=docker
cuda=12.1', 'Loader dies after the first epoch RuntimeError DataLoader worker pid is killed by signal Bus error On an A100 in Docker with CUDA the loader dies', '{"id":"f84b9ba34d798d0","thread_id":"forum.example/41","source":"forum.example","title":"Loader dies after the first epoch","url":"https://forum.example/t/41","post":1,"symptom":{"summary":"Loader dies after the first epoch","errors":["RuntimeError: DataLoader worker (pid 77) is killed by signal: Bus error."]},"post_errors":[{"post":1,"text":"RuntimeError: DataLoader worker (pid 77) is killed by signal: Bus error."}],"environment":{"gpu":["A100"],"platform":["Docker"],"cuda":["12.1"]},"fixes":[{"id":"f84b9ba34d798d0-2","status":"confirmed","steps":[{"kind":"text","text":"Give the container more shared memory:"},{"kind":"command","text":"docker run --shm-size=8g trainer"}],"text":"Give the container more shared memory:","commands":["docker run --shm-size=8g trainer"],"error":"RuntimeError: DataLoader worker (pid 77) is killed by signal: Bus error.","error_post":1,"remedy_chance":0.995,"worked_chance":0.774,"key_change":"--shm-size=8g","evidence":"That fixed it, merci à vous!","evidence_author":"asker","evidence_post":4,"accepted":true,"thread_id":"forum.example/41","post":2,"author":"helper","url":"https://forum.example/t/41/2","attribution":{"site":"forum.example","url":"https://forum.example/t/41","authors":[{"name":"helper"},{"name":"asker"}],"licence":"CC BY-SA 4.0","licence_url":"https://creativecommons.org/licenses/by-sa/4.0/"}}],"links":[{"target":"forum.example/1","post":1}],"attribution":{"site":"forum.example","url":"https://forum.example/t/41","authors":[{"name":"asker","url":"https://forum.example/u/asker"}],"licence":"CC BY-SA 4.0","licence_url":"https://creativecommons.org/licenses/by-sa/4.0/"}}', '{"id":"f84b9ba34d798d0","thread_id":"forum.example/41","source":"forum.example","title":"Loader dies after the first epoch","url":"https://forum.example/t/41","post":1,"symptom":{"summary":"Loader dies after the first epoch","errors":["RuntimeError: DataLoader worker (pid 77) is killed by signal: Bus error."]},"post_errors":[{"post":1,"text":"RuntimeError: DataLoader worker (pid 77) is killed by signal: Bus error."}],"environment":{"gpu":["A100"],"platform":["Docker"],"cuda":["12.1"]},"fixes":[{"id":"f84b9ba34d798d0-2","status":"confirmed","steps":[{"kind":"text","text":"Give the container 16 GB of shared memory."},{"kind":"command","text":"docker run --shm-size=16g trainer"}],"text":"Give the container 16 GB of shared memory.","commands":["docker run --shm-size=16g trainer"],"error":"RuntimeError: DataLoader worker (pid 77) is killed by signal: Bus error.","error_post":1,"remedy_chance":0.995,"worked_chance":0.774,"thread_id":"forum.example/41","post":2,"url":"https://forum.example/t/41/2","attribution":{"site":"forum.example","url":"https://forum.example/t/41","authors":[{"name":"helper"},{"name":"asker"}],"licence":"CC BY-SA 4.0","licence_url":"https://creativecommons.org/licenses/by-sa/4.0/","note":"Rewritten by a maintainer."},"worked":2,"corrected":true,"rewritten":true}],"links":[{"target":"forum.example/1","post":1}],"attribution":{"site":"forum.example","url":"https://forum.example/t/41","authors":[{"name":"asker","url":"https://forum.example/u/asker"}],"licence":"CC BY-SA 4.0","licence_url":"https://creativecommons.org/licenses/by-sa/4.0/"}}');
INSERT INTO public.incidents VALUES ('18d163aee00bb29', 'runbook/quota', 0, 'runbook', 'documented', false, '
scheduler=slurm', 'Checkpoints stop on the shared volume OSError Errno code_122 Disk quota exceeded The project s quota is used up', '{"id":"18d163aee00bb29","kind":"curated","thread_id":"runbook/quota","source":"runbook","title":"Checkpoints stop on the shared volume","url":"https://wiki.example/quota","symptom":{"summary":"The project''s quota is used up.","errors":["OSError: [Errno 122] Disk quota exceeded"]},"environment":{"scheduler":["slurm"]},"fixes":[{"id":"18d163aee00bb29-ce53fc297","status":"documented","steps":[{"kind":"text","text":"Delete old checkpoints."},{"kind":"command","text":"prune-checkpoints --keep 3"}],"text":"Delete old checkpoints.","commands":["prune-checkpoints --keep 3"],"key_change":"--keep 3","thread_id":"runbook/quota","url":"https://wiki.example/quota"},{"id":"18d163aee00bb29-ask-for-more","status":"suggested","steps":[{"kind":"text","text":"Ask for more space:"},{"kind":"command","text":"quota-request --add SIZE"},{"kind":"code","text":"size = 2T"}],"text":"Ask for more space:","commands":["quota-request --add SIZE","size = 2T"],"reproduced":"quota 4.06","thread_id":"runbook/quota","url":"https://wiki.example/quota"}]}', '{"id":"18d163aee00bb29","kind":"curated","thread_id":"runbook/quota","source":"runbook","title":"Checkpoints stop on the shared volume","url":"https://wiki.example/quota","symptom":{"summary":"The project''s quota is used up.","errors":["OSError: [Errno 122] Disk quota exceeded"]},"environment":{"scheduler":["slurm"]},"fixes":[{"id":"18d163aee00bb29-ask-for-more","status":"suggested","steps":[{"kind":"text","text":"Ask for more space:"},{"kind":"command","text":"quota-request --add 2T"},{"kind":"code","text":"size = 2T"}],"text":"Ask for more space:","commands":["quota-request --add 2T","size = 2T"],"date":"2026-12-25","thread_id":"runbook/quota","url":"https://wiki.example/quota","worked":2,"corrected":true,"rewritten":true},{"id":"18d163aee00bb29-c48c83ca2","status":"documented","steps":[{"kind":"text","text":"Move the logs to the archive."},{"kind":"command","text":"mv logs /archive"}],"text":"Move the logs to the archive.","commands":["mv logs /archive"],"date":"2026-12-25","thread_id":"runbook/quota","url":"https://wiki.example/archive","added":true},{"id":"18d163aee00bb29-ce53fc297","status":"documented","steps":[{"kind":"text","text":"Delete old checkpoints."},{"kind":"command","text":"prune-checkpoints --keep 3"}],"text":"Delete old checkpoints.","commands":["prune-checkpoints --keep 3"],"key_change":"--keep 3","thread_id":"runbook/quota","url":"https://wiki.example/quota","did_not_work":1}]}');
INSERT INTO public.links VALUES ('f84b9ba34d798d0', 'forum.example/1', 'related');
INSERT INTO public.search_days VALUES ('2026-12-25', 1, 0);
INSERT INTO public.searchables VALUES ('9bf504a038492ff', '\x7801ad8f414ec3400c45aff2f13ae200d9575db1a9d895aa7212c30c9d8ed3b1879222eece44204ed08d17dfb6defb5f74a9621e35534f4f0bde7580b9ce866bf4000fd17aea28e91bf57bdad61b279e75538a961e23e7ac0e76e73160d69b4c3a285c91dbe18726c135c4368dcf3cb05744439034d1a1a322738a620dbb93246c82e8788dc5fc11bb9a7fd12ff939f01a7fcad4f65d4b399feca129adffcbf14fcceaa4b0c55ccea3279456898bff2bad3c599d1bee9e2dbe7f004e25730e');
INSERT INTO public.searchables VALUES ('f84b9ba34d798d0', '\x7801ad904d4ec3301085aff2f0aa95d2aa615314894521880d121282152064e2211ed5b1837f5a02e22edc858be104c48e1dcb9979f3de37f3269e1385c8ce8a4a5c5a488b4db95a812d6ad76cc917d873d438bda937280f976581a809c649451e8a2954a210c6b5a2ba1557c946eee8cc7be72bd432ca8b6fdddef96c8559cf0aebf51c1cb0656348e17140e0d64a53e12405d0b8bacc8ed4bb46a384729672f93bc3ac719ea052d7939a8bfb4278ea4dc6c8f8e7bca389ae71364ab639b11bc5414b9fa33acad550ddd96b2d239ef825f73816b9ef1bc6e707762e85831c363a0e0f3f37a9e90bf0c962b108ba5b047ea5e3a316d14f1123c2449d09fef5037f9efcfe05e0ce936d');
INSERT INTO public.searchables VALUES ('18d163aee00bb29', '\x7801958e310bc2301484ffcae32d2e45b06336a1ce0eba9522253d6d6ccd4bf31211c4ff6e04c1d9e996fbbebb272f199a9c78367c1c4121ca1536ad94962ca927a7941503e5b0e68a67b9b069797fd8c528d1505bd20b6deabaa3c6e9f485f0b0c080a110ce93f6779cec083b05713e71577144981db46c36989140320ff4abe89ab6457696483789200dbd8529367c660bf6c785eef506e1774dfd');
INSERT INTO public.sources VALUES ('forum.example', '{"name":"forum.example","url":"https://forum.example","kind":"discourse","cursor":{"scopes":{"all":{"listed_until":"2024-05-02T00:00:00Z","stored":{"41":"1a2b3c4d+"},"due":{"42":"5e6f7a8b"},"walks":{"everything":{"newest":"2024-05-03T00:00:00Z","place":"2 "}},"full":{"started":"2024-05-03T00:00:00Z","unconfirmed":["41"],"gone":["40"]},"notes":{"shown":["17"]}}}},"last_sync":"2024-05-02T00:05:00Z"}');
INSERT INTO public.threads VALUES ('forum.example/1', false, 'forum.example', '29c3ec3cef3586ca872c6f91f3b20f7c', '\x78015dd04d6fc2300c06e0bfe2e55c31b1dd7a9f76da05718349b88d5932d2388a9d8d82fadf17f645c525ca87e3f791cfc65bd39a3de7322ce888430a74bf348d51af81eacb3aa38f3ebe812827814f4711129fc872c7e00550157b47b67e492c2aa6dd9c4d2c4347d9b4cbc66051c7756b500ef5aa311ddbb11e5f4678e7eeafab5707eabcb4dbb88dbbdd6e1b9fcb0903267eca99730b3dc6c8fa9b76052843ac851f1ca8d27c5d0507ec50cbc5e628d8ef76666aaea88719aa56a4b96a45815008bcc2de67d105ac4abc9149b10c328ad2d06b804ca298f5dff4135833fa9e92d6c1b49a0bcd018f33c0cd54d60e2fc947b295d0d4608c07b933d3ebf4059fc595d3', 2);
INSERT INTO public.threads VALUES ('forum.example/41', false, 'forum.example', '12b8d2ffce7bf13bebc7c98fbaf256cf', '\x78017d53db6a1b3110fd95a99e12587b775d9794c535e452fa5228b4e9432fc128d2d82bac95842e495c937fc9bff4c73a5a77ebc450c33e68353367e69c39da322559c396d6a76e8c0fbc731acb69cd0a166cf2020f6314485ed36d1ba30b4d59beac8cbbdaa8a2cea51f2d97e8412a0cc097918eb145582a1f22a0b3a225b88efb75723d62a773dfc863ae15da06947411f92ab0e6079356acd1b39b826925d0f4b35d5ec2c5b7d19773988e2b4ad5caac73ee968afc0a23c1bc9c2f13733650a07e24a07cdce59bd4dd127853178ca7d85a3a321e72bfe162718c772a8764e191e6970b9e9b4faac97454bd1955f5755d3555febe13e0ad951b8acedcfc93016ee0bcae2a5006ae7a8605dcabd8c2e5d7ab73a827e3bae845d37b299b59e9e633e7713e1356e2fc73325175f8de7beb1bb8e291ffd5fdde7a6200274e49383b3b051560adb44609b71b086a65b86ee02205c05c3a9e953d1ca11374e61d23176d8766d088777931d17365c6daae2825e243e6d9ef126a90d6e04ff30f114e84f50832750ee529a51f95d0658aa1dcc33fde3c165b366c66322c82fab5a85dbf9abd921fd41df642096b220d48bcbbdc3cb4dc13e10ee96f73a8dcce52e09381d128b4dd28a85ff8eeed0afa21d01f2a42de5c2e59137dc26cb63592795e17cca3d39b45b43bfb08818e1c30a41de39c9f4b392161fee3e8e7fca7cff80f66dbd3bf6e79a487f54054552c88ae170a7e3fc19d4de155f60b2335ff009d5a4b78', 2);
INSERT INTO public.threads VALUES ('runbook/quota', true, 'runbook', '93c74a16833991f00539e2ec4955ed24', '\x78015552b16e1b310cfd15824b973bbb718a0e0774289a0c9932245302a3502526564f272aa2e43835fcefa5ced7b49d4e201f1fdf7bbc237a8703be542e063b14aed99216728d3f98472d155f42ab7cdb911d13fb5804a470028e507604b233991cec39d4891a459d2693df74e25ebb29f34fb2e583c0bc02bc401585d7b4522ce5cc597078c4dbbbebf61ee051bf91e162b3d9c295977199a3832572e470db61e06765f711c4ece9bb7dd7d508e3de678e13c582c311459bae06ca6d85849a27dc9e3aac3928c1ae9424c37afdea47bfa2839952a0f59f209efc819ab023163a28175e51a042c0c1c1df8dd24c4831a52a161d5b8d201655d9a1658d21bad95cd234a9ff670cfa7e244a70d9ec8cf4a6264c7c6e29bf374eddf17c1a2363ffc4b99f38cff1164a6761a38fed74b33e3dd359e6574d4cd1d0d020c9581ab0512de04595ea5bf0b3df3ed34b25292acb380777370fd7ff0fb9b6799910ff8be00b6ceef1a4e233e9855db5ea79f98be0d3eae367ed9d7e038b13cb70', 2);
INSERT INTO public.vectors VALUES ('18d163aee00bb29', 'Xenova/all-MiniLM-L6-v2', 1798179596297649, '\xd2a8e79db9a6a2ad962abaac07a0ee22fc22b529b0228aa6c3251fa5c8aca7a97ca473a7c71fe09de6a86f2735abe630492c572612aa828417a5e423dc9e13a652abd2a5b4304b2cf5aa65a6baa95ba885a6012b86a3042c60a97427a21c33ac8e28baa3d421f129b228d125c625e8ac9d2c3727dc21ee2308a97da5f92512aa9a28f3a35c961625ebacf22ef923922d92a0182a1e28472a329cd7265e911da4a7ac9c9d5ca2e42766abd7aab6acf41bbd2c9cab342ede23372c00a50a9880a9f6218529652bc2a4eba96aabe19fdba65926922cc62bb4a225ab71a07729459e32a82e28532fef291fa9b3a6beac60a2d0a482aaf62070acada778a37e2300005900bcaa8f210228da2c802965a682281faf2bad352289a98197d3aceda449ac24275c2e5bae4ea81e2ce6ae38a83aa88aa4aa28b32711a9bc29132861aeb92e232a12a244a607262924e929f6ac30198828ac24568345ab9d95eba759a0b827dda5e72a06a9aa9944a89ba5c797c4a21429c6a81a291627152b9322df2952281c2b752a5424f420ff2d6924e7ab08aedd2b3c2dbfaa69ab711d6a2b35a9e82ba5afbfb04da788ad76aa04a11caa272c84af041f0f2bf7ac2e2a24997ead008031a7002a7b2735ab3f2e81266ca86f127ea7a62953ace7a981a4f324b8aec31df52dfc9f572ec0253b22d426b7286d2179a9ce2911a8412452267d2a9027b5a7f5af7ba87f244fabfba05e23d6a53b994c2d75a95628b2a868a78a29022cb5a86aa2bbac94295ea50a2c1c2ec9284da8b528952dab263ca315218a19c2ac771d03a4af204ba79328ca2770286ea97e2d152c622dd4ad5728c7ac6aacbb2b2126ffab41a93e9b862693205ba65d9ba9232da9252774acbeaa4216042ae92a00809d2ba6264e230929af2c4eac17a52730e4a7392cc5281a8c1722862579b0e8216faa2b2cc2159527ca295caa58a411adaca8e524292ecd2b2aa31faea0a8afac9baa2ba8e2a7bf25531d3ea08d2c6426d3a9b12d3e2606a76d25672c6fb1da2d6cad02a1939c67a5d5a8bf2ba42a629c5fabc31fefa63629572d802bd2a672a8');
INSERT INTO public.vectors VALUES ('9bf504a038492ff', 'Xenova/all-MiniLM-L6-v2', 1798216829065651, '\x64a8b9a570ad13994cac74281c28ada26dabe7a6aa2a7f241bab872e14a7a62c07258f280a2a63a5f9289924671d64a334ad452465abbea4eb2215aeed1f66a224208eab3225c32de9ac9b2936931e99532d46a54da450ac1328632a0e249526b9252691e2b0b0ae4a25f4259ea5f3a2c328b627d8a922a92b9f6f2b89ac26a6bea6a81e25955ba38ba932235028cba9a2a8f524f7a6962d5929212b1f2eb0aa16a8b1a54b206e1ed2254a28969f9a243d29a9293d2c112c689deba4f32744a6a7ad6d2a2fb0d321e5261baad696e0285399151f51261fae511f8da822a89d2c8f2627a49ca753303cafb82c3dad5d23a0a76ba826a8e0aa809b0cac07260000702973aeda1f4920f32ad3a620abdea90e27c4a39bacc2a76f2109a68c99c1a6e326f52c92a4dc2a842caf9b37afc0236d29ae326e2397a4d709f52c849f0b2ec49721a0ddacdfacc5a285a681a891acd5a312a999a7eb2a9c289bb0662de129d20d592d479f08aa10aa7599c7a9f6242e23c42f4c27f0a8f72a9f24262a83a5ba28e7abb0ac03a4ca28899cfda6a4a85d11532cffa9a0ac7624c7276a93bda78b2b3f141d2155ad6b2a7a29eb28072a9ca63a2f1a19e42beea85925a02b0080c92bb1a72caa79941e26899db7a777238cae18250ca2bbad701e85241caa8c24cd278f2c41acaea75da4912960285d214d1b752754ac552766100e2d41a54ba63ab00ca521ac5621f9a606a0162151245e2cefa72a26e92cd82004ad322850ae14ac94a48124f9034d29e58942283b280b294db021b0afac9c2b45a4f92413a6ce2d7e27002d0e312b2afda094a61e2e8a29811715a6fc2be9adb51684240badd9a99da791a8b11e9121722cab2c862cc424d0a8ebab7628732cd72e2fa8008065a52fa851a78525572bef0af7afbc2380a869a1182051a07c16682d852c5d28e528ec8d259ef0aaeb2646a8471cb22c29a026272daa492cfca81c27f524599f36abd0a53da87a2c6d2b1aa8e123bbab6c250529a7a1262de59ebb2694aa12acb9ab34a428a742a5a824982999284623942864ad3ba41e2d50ac1ba91da7e595');
INSERT INTO public.vectors VALUES ('f84b9ba34d798d0', 'Xenova/all-MiniLM-L6-v2', 1798216829065652, '\x14acdd228c151ea9b3a987acf4ac681e79168fa3faa69ca8bea142a88192d0202a27eea64faad7a4e3ac9d2de6aca326bd24b1adac9ca7ad4529ea1e4b2a91a118aaf525c22ca52eb09d65aec0a54ea52730b7a909a93d2919a6e8a3882d52a5662cee25b3140aa98926c62b83a3c6ab8a293ea15621471590aa95244c27f0a0bd299c9d9123deacfc9a4d207a2dd7a842a584a67eaa582e8a24e9ae84a532a326abfea2bd2a87ac3821d8a889a479abc82a5ea540a0f229d31c222dac221ea91da4b9252caca92015aa4e29232a4e30f79cf32183a8212431b03e25a52d9ba9182036254f2b43a763ac8f9fccab43acbb9d64aeeea1641f40ac7b287b9e0000fca7c3b02c2bdd28222fc1a8d6a9b8a6192cb72440ab9ea73599a39b3f99a0aa86a190a23d2330254e2bcaaa09ac99ae472402295ea8e3ab12282122f9254ba83629bba493abc8ac592d522e51ae9c2660a7fc9579206ba1f028b0af732779269515af29e928d8ac50a987241520a8aaa8a94ea80226762a70227c998b285e28e92a671a99265c29a2a84a2f55a7ff21af2b87a2f72f1bac0d24a0a4d2ad8522812a5aa88a262ba0adacc215c528772988a65e2a7328642dd1215025e9ad008061a684a4a29a1527372d7ca9852a552cd718bc9775211ea5efaabc2ebfa994230ba97aa941ae112a812b4829fc1dd48b9c9da1a6e2a76ba29ca82d24562a3c2c2c25652e3ba83a2e0728692737a89ea7562f8f2623a6c02a8fa884ab76212f2aa8ad6ba44f8fc320e02a9a2da1294f27a82ecba11bad2222b72c7bad6c2b19a8bc2d59ac0719722ea9a05e2c972cda2d0bade724b5ab9c242cadceaa7f2bf824bba937a839205f1ca529662b402ee827bb268da9dda99aaeb7a8532e78a4008066a5322898a442ac9e2b2cac3e8ba72c09a51728d19f7f281fa9ea273029252cc91d199c3b2471afc8aa9d264515f7aaeca78524e028852a82a582a4cdad3da92faa2faaad265f2c8c2c23a9cf9b6a2407aac626962162aa5c298a2ce5a87d2a5baa0f2dd9288da1b19d5aa8c5a065aef6ae1aa280acd02a032dca2c269b06a6');
INSERT INTO public.votes VALUES ('f84b9ba34d798d0-2', '6971b8bc163336a54d756246624dc6af', 'f84b9ba34d798d0', true);
INSERT INTO public.votes VALUES ('f84b9ba34d798d0-2', '10c52aa6d711959f1479dff858a150bb', 'f84b9ba34d798d0', true);
INSERT INTO public.votes VALUES ('18d163aee00bb29-ce53fc297', 'b0fc406c9834c8fa6ba227721e30da08', '18d163aee00bb29', false);
INSERT INTO public.votes VALUES ('18d163aee00bb29-ask-for-more', '3869c2bc7df827ad47fa1d1ce40bf8e0', '18d163aee00bb29', false);
INSERT INTO public.votes VALUES ('18d163aee00bb29-ask-for-more@00a87aec', 'b8b0194e0d3b5c40227d412ee5b39001', '18d163aee00bb29', true);
INSERT INTO public.votes VALUES ('18d163aee00bb29-ask-for-more@00a87aec', 'b8b0194e0d3b5c4064da7af1706a6dc5', '18d163aee00bb29', true);
ALTER TABLE ONLY public.aliases
    ADD CONSTRAINT aliases_pkey PRIMARY KEY (thread_id, alias);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (incident_id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_sequence_key UNIQUE (sequence);
ALTER TABLE ONLY public.commits
    ADD CONSTRAINT commits_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.corrections
    ADD CONSTRAINT corrections_pkey PRIMARY KEY (target);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.gaps
    ADD CONSTRAINT gaps_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.incidents
    ADD CONSTRAINT incidents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (incident_id, alias, kind);
ALTER TABLE ONLY public.search_days
    ADD CONSTRAINT search_days_pkey PRIMARY KEY (day);
ALTER TABLE ONLY public.searchables
    ADD CONSTRAINT searchables_pkey PRIMARY KEY (incident_id);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.threads
    ADD CONSTRAINT threads_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.vectors
    ADD CONSTRAINT vectors_pkey PRIMARY KEY (incident_id, model);
ALTER TABLE ONLY public.vectors
    ADD CONSTRAINT vectors_sequence_key UNIQUE (sequence);
ALTER TABLE ONLY public.votes
    ADD CONSTRAINT votes_pkey PRIMARY KEY (fix_id, voter);
CREATE INDEX aliases_by_name ON public.aliases USING btree (alias, thread_id);
CREATE INDEX incidents_by_source ON public.incidents USING btree (source, hidden, status);
CREATE INDEX incidents_in_order ON public.incidents USING btree (thread_id, "position");
CREATE INDEX ix_corrections_incident_id ON public.corrections USING btree (incident_id);
CREATE INDEX ix_threads_extraction ON public.threads USING btree (extraction);
CREATE INDEX ix_threads_source ON public.threads USING btree (source);
CREATE INDEX ix_votes_incident_id ON public.votes USING btree (incident_id);
CREATE INDEX links_by_target ON public.links USING btree (alias, incident_id, kind);
