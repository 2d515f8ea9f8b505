// Generated from /openapi.json by "npm run types". Do not edit.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        About: {
            /** @description Players can play from Discord. */
            discord?: boolean;
            /** @description Notices can go by mail. */
            mail: boolean;
            /** @description Anyone may create games, and sign up. */
            open: boolean;
            /** @description The caller is the operator. */
            operator: boolean;
            /** @description The host of the OpenID Connect provider that people can sign in through. */
            provider?: string;
            /** @description Players can play by replying to that mail. */
            replies?: boolean;
            version: string;
        };
        AboutMap: {
            credit?: string;
            /** @description What the map's file asks for that is not in force. */
            omitted?: string[];
            title?: string;
        };
        Adjacency: {
            army: {
                [key: string]: string[];
            };
            fleet: {
                [key: string]: string[];
            };
            map: string;
            provinces: components["schemas"]["Listing"][];
        };
        Application: {
            /** @description For an account: the invitation's token, which a game that is not listed needs. */
            invitation?: string;
            /** @description A name for the other players to see. An account goes by its own. */
            name?: string;
            /** @description Seats, the best liked first. If none is free, one is dealt by lot. */
            prefer?: string[];
            /** @description If no seat is free, wait for one. */
            standby?: boolean;
        };
        Arrival: {
            /** @description That account's name, or else one to suggest. */
            name?: string;
            /** @description For someone who has none: it takes a password's place in signing up, for half an hour. */
            ticket?: string;
            /** @description The session of someone who has an account. */
            token?: string;
        };
        Ballot: {
            /** @description False withdraws the vote. */
            open: boolean;
        };
        Bookmark: {
            /** Format: int64 */
            number: number;
            thread: string;
        };
        BotsReceipt: {
            accepted: string[];
            announced?: string[];
            errors: components["schemas"]["Remark"][];
            /** @description The orders of that attack. */
            feared?: components["schemas"]["Statement"][];
            /** @description The statements of standing, as data. */
            filed: components["schemas"]["Statement"][];
            phase: string;
            /** @description The bot's plan, in a line. */
            reason?: string;
            standing: string[];
            understood?: string[];
            /** @description The attack that it most fears, in a line. */
            warning?: string;
            warnings: components["schemas"]["Remark"][];
            withdrawn: string[];
        };
        Builds: {
            /** Format: int64 */
            count: number;
            homes: string[];
        };
        Change: {
            /** @description Builds and removals join the list on file, which they would otherwise replace. */
            extend?: boolean;
            /** @description Anything unique. A change that the seat has sent before does nothing. */
            id: string;
            /**
             * Format: date-time
             * @description When the player made it, if not just now. It leaves alone any subject that the seat has changed since.
             */
            made?: string;
            /** @description The phase that it is meant for. If another is open, it is refused with 409. */
            phase: string;
            /** @description Statements to file. */
            text?: string;
            /** @description Statements to withdraw first. They stay if all of the text is refused. */
            withdraw?: components["schemas"]["Withdrawal"][];
        };
        ChangeReceipt: {
            accepted: string[];
            announced?: string[];
            errors: components["schemas"]["Remark"][];
            /** @description The statements of standing, as data. */
            filed: components["schemas"]["Statement"][];
            /** @description A statement was refused because the seat has changed its subject since. */
            overtaken?: boolean;
            phase: string;
            /** @description The change had been made before. The receipt repeats its errors, and lists what is on file now. */
            repeated?: boolean;
            /** @description For the text of each refused order, the space of its unit, if that is clear. */
            spaces?: {
                [key: string]: string;
            };
            standing: string[];
            understood?: string[];
            warnings: components["schemas"]["Remark"][];
            withdrawn: string[];
        };
        CheckedLinks: {
            /** @description One for each token, in the same sequence. */
            links: components["schemas"]["Link"][];
        };
        CheckedSquare: {
            nation: string;
            /** @description Empty if the square cannot be drawn. */
            spaces: components["schemas"]["SquareSpace"][];
            svg?: string;
            units: components["schemas"]["SquareUnit"][];
            valid: boolean;
            violations: components["schemas"]["Finding"][];
            warnings: components["schemas"]["Finding"][];
        };
        Claim: {
            /** @description The link's token. */
            token: string;
        };
        Closing: {
            /** @description Anything unique. If the caller has sent this id before, the request succeeds and does nothing. */
            id?: string;
            /** @description The open phase, so that a request sent twice acts once. */
            phase: string;
        };
        Closure: {
            /** @description False lets them sign in again. */
            closed: boolean;
        };
        Composition: {
            /** @description What could follow the part that is understood. */
            next: components["schemas"]["Offer"][];
            /** @description Why the judge could not enforce the text as it stands. */
            problem?: string;
            /** @description What the judge would enforce. With a problem, it covers only the sentences before that. */
            reading: string;
            /** @description The script, if there is no problem. */
            source?: string;
            /** @description The rest. */
            stopped?: string;
            /** @description The text up to the words that stopped the reading. */
            understood: string;
        };
        Confirmation: {
            ticket: string;
        };
        Contact: {
            email?: string;
            readonly emailTrouble?: components["schemas"]["Trouble"];
            /** @description Each offer to the seat, each answer to its own, and each deal of its that is broken. */
            offers?: boolean;
            /** @description Each message that the seat can read. */
            press?: boolean;
            /** @description What is on file, at most once a minute. */
            receipts?: boolean;
            /** @description Sent before a deadline, only while the seat owes something. */
            reminders?: boolean;
            results?: boolean;
            /** @description No notice goes by mail until the address's owner follows the link that was sent there. */
            readonly unconfirmed?: boolean;
            /** @description A Discord-compatible webhook. It gets the seat's secrets, so its channel should be private. */
            webhook?: string;
            readonly webhookTrouble?: components["schemas"]["Trouble"];
            /** @description The address and the webhook are left out, since an account gave them and the caller has only its link. */
            readonly withheld?: boolean;
        };
        ConvertedMap: {
            /** Format: int64 */
            centers: number;
            credit?: string;
            /** @description What the map's file asks for that is not in force. */
            omitted?: string[];
            /** @description A PNG of its opening position. */
            picture: string;
            powers: string[];
            /** @description Why this one of several variants cannot be played. Nothing else is then known of it. */
            problem?: string;
            /** @description The map in Demiurge's own format, to send as a new game's map. */
            source: string;
            /**
             * Format: int64
             * @description Those that a unit can enter.
             */
            spaces: number;
            title?: string;
            /** Format: int64 */
            toWin: number;
            /** @description Which of them this is. */
            variant?: string;
            /** @description The variants in the file, if it has several. */
            variants?: string[];
        };
        Counter: {
            /** @description The number for the unit in each space. */
            spaces: {
                [key: string]: number;
            };
            /** @description What follows the number, such as "in a row". */
            words: string;
        };
        Created: {
            id: string;
            /** @description The token that deals out free seats. */
            invitation?: string;
            /** @description What the map's file asks for that is not in force. */
            omitted?: string[];
            /** @description The token of the GM, if there is one, and of each seat held by a player. */
            tokens: {
                [key: string]: string;
            };
        };
        Credentials: {
            name: string;
            password: string;
        };
        Deal: {
            /** @description Those of the two whom the reader saw break it. Under fog the other side may not know. */
            brokenBy?: string[];
            /** @description The phase in which that was. */
            brokenIn?: string;
            /** @description The reader's statements on file that would break the deal. */
            conflicts?: string[];
            from: string;
            id: string;
            /** @description It was accepted, its time is not over, and the reader has seen nobody break it. */
            inForce?: boolean;
            /** @description What the reader has promised and not filed. If there are several, as for two coasts, any one will do. */
            owed?: components["schemas"]["Statement"][];
            /** @description The phase in which it was made. */
            phase: string;
            /** @enum {string} */
            state: "open" | "accepted" | "declined" | "withdrawn" | "lapsed";
            /** @description The order of a support, as data. */
            support?: components["schemas"]["Statement"];
            terms: components["schemas"]["Terms"];
            to: string;
            /** @description The terms in a sentence. */
            words: string;
        };
        Deals: {
            /** @description The oldest first. */
            offers: components["schemas"]["Deal"][];
        };
        Dealt: {
            /** @description What the map's file asks for that is not in force. */
            omitted?: string[];
            seats: string[];
            /** @description The value of each setting. Some defaults depend on the map. */
            set: {
                [key: string]: number;
            };
        };
        Departure: {
            /** @description To keep until then. */
            secret: string;
            /** @description What that state must be. */
            state: string;
            /** @description Where to send the browser. It comes back to /account with a code and a state. */
            url: string;
        };
        Details: {
            /** @description The confirmed address. */
            email?: string;
            hasPassword: boolean;
            /** @description The issuer and subject of each way to sign in through a provider. */
            identities?: string[];
            /** @description The names of the accounts that it has muted. */
            muted?: string[];
            name: string;
            notices: components["schemas"]["Notices"];
            /** @description An address to which a link has been mailed, and not yet followed. */
            unconfirmed?: string;
        };
        Draft: {
            text: string;
        };
        Entry: {
            /** Format: date-time */
            at: string;
            text: string;
        };
        ErrorDetail: {
            /** @description Where the error occurred, e.g. 'body.items[3].tags' or 'path.thing-id' */
            location?: string;
            /** @description Error message text */
            message?: string;
            /** @description The value at the given location */
            value?: unknown;
        };
        ErrorModel: {
            /**
             * @description A human-readable explanation specific to this occurrence of the problem.
             * @example Property foo is required but is missing.
             */
            detail?: string;
            /** @description Optional list of individual error details */
            errors?: components["schemas"]["ErrorDetail"][];
            /**
             * Format: uri
             * @description A URI reference that identifies the specific occurrence of the problem.
             * @example https://example.com/error-log/abc123
             */
            instance?: string;
            /**
             * Format: int64
             * @description HTTP status code
             * @example 400
             */
            status?: number;
            /**
             * @description A short, human-readable summary of the problem type. This value should not change between occurrences of the error.
             * @example Bad Request
             */
            title?: string;
            /**
             * Format: uri
             * @description A URI reference to human-readable documentation for the error.
             * @default about:blank
             * @example https://example.com/errors/example
             */
            type?: string;
        };
        Extension: {
            /** @example 12h */
            by: string;
            /** @description Anything unique. If the caller has sent this id before, the request succeeds and does nothing. */
            id?: string;
            phase?: string;
        };
        Finding: {
            /** Format: int64 */
            line?: number;
            message: string;
            rule: string;
            spaces?: string[];
        };
        FinishedGame: {
            /** Format: date-time */
            ended: string;
            heading: string;
            id: string;
            name: string;
            phase: string;
            /** @description The winner, or those in the draw. */
            sharers: components["schemas"]["Sharer"][];
            variants: string[];
        };
        FinishedList: {
            games: components["schemas"]["FinishedGame"][];
            more: boolean;
        };
        Forgotten: {
            /** @description The account's name, or its address. */
            name: string;
        };
        Form: {
            /** @description The statement, with {Label:kind} for each blank. A kind is space, seat, text, or words with bars between. */
            pattern: string;
            title: string;
            verb: string;
        };
        Full: {
            id: string;
            map: string;
            phases: components["schemas"]["FullPhase"][];
            rules: string[];
        };
        FullPhase: {
            messages: components["schemas"]["Item"][];
            name: string;
            orders: {
                [key: string]: string[];
            };
            results: {
                [key: string]: string[];
            };
            state: components["schemas"]["FullState"];
        };
        FullState: {
            builds: {
                [key: string]: components["schemas"]["Builds"];
            };
            centers: {
                [key: string]: string[];
            };
            civil_disorder: {
                [key: string]: number;
            };
            homes?: {
                [key: string]: string[];
            };
            influence: {
                [key: string]: string[];
            };
            name: string;
            note: string;
            retreats: {
                [key: string]: {
                    [key: string]: string[];
                };
            };
            units: {
                [key: string]: string[];
            };
        };
        Game: {
            centers: {
                [key: string]: string[];
            };
            /** @description Each seat's colour on the map. */
            colors: {
                [key: string]: string;
            };
            /** @description The seats that share a drawn game. */
            drawn: string[];
            /** @description For the GM, the edits to the open phase. */
            edits?: string[];
            /** @description One of each kind of statement that the viewer can make now. */
            examples: string[];
            /** @description The statements of standing, as data. */
            filed?: {
                [key: string]: components["schemas"]["Statement"][];
            };
            hints: components["schemas"]["Hints"];
            homes: {
                [key: string]: string[];
            };
            hosting: components["schemas"]["Overview"];
            /** @description The names of the islands that the GM can open. */
            islands?: string[];
            /** @description Set on a designer's map that has a title, a credit or omissions. */
            map?: components["schemas"]["AboutMap"];
            marks?: {
                [key: string]: string;
            };
            notes?: components["schemas"]["Note"][];
            phase: string;
            /** @description The phases so far. The last is the open one. */
            phases: string[];
            /** @description The units, as data. */
            pieces: components["schemas"]["Piece"][];
            proposals: components["schemas"]["Proposal"][];
            retreats: {
                [key: string]: {
                    [key: string]: string[];
                };
            };
            rules: string;
            /** @description Set once the game is over. */
            scores?: components["schemas"]["Scores"];
            seats: {
                [key: string]: components["schemas"]["SeatSummary"];
            };
            seed?: string;
            seedHash: string;
            /** @description The name of each space, by its id. */
            spaces: {
                [key: string]: string;
            };
            standing?: {
                [key: string]: string[];
            };
            /** @description Each statement of a rule script's that the viewer can make now, by its word. */
            statements: {
                [key: string]: string[];
            };
            status: string;
            streaks?: {
                [key: string]: number;
            };
            /**
             * @description The kind of orders that the phase takes, if any.
             * @enum {string}
             */
            takes?: "moves" | "retreats" | "adjustments";
            title: string;
            /** Format: int64 */
            toWin: number;
            undeclared?: string[];
            /** @description The names of the types of unit that rules have added. */
            unitTypes?: string[];
            units: {
                [key: string]: string[];
            };
            /** @description The spaces that fog hides from the viewer. */
            unseen?: string[];
            /** @description The centres among them. They are not in centers, but may have owners. */
            unseenCenters?: string[];
            variants: string[];
            /** @description The first word of each of the examples. */
            verbs: string[];
            winner: string | null;
        };
        GameList: {
            games: components["schemas"]["Overview"][];
        };
        GameResult: {
            /**
             * Format: int64
             * @description What it did to their rating.
             */
            change: number;
            /** Format: date-time */
            ended: string;
            /** @description Its id. For others, it is left out unless the game is listed, since an id lets anyone watch. */
            game?: string;
            /** @description They came in as a replacement. */
            inherited?: boolean;
            /** @description They gave the seat up, or lost it by silence. */
            quit?: boolean;
            rated: boolean;
            /**
             * Format: double
             * @description The seat's part of 100 points, by draw size.
             */
            score: number;
            seat: string;
            variants: string[];
        };
        Health: {
            status: string;
        };
        Hints: {
            /** @description Numbers to show on units, by what they count. */
            counters?: {
                [key: string]: components["schemas"]["Counter"];
            };
            /** @description Forms for the GM's statements. Each is for use while its verb is offered. */
            forms?: components["schemas"]["Form"][];
            /** @description The ids of the register's rules that are in force. */
            inForce?: string[];
            /** @description What the viewer is to do in this phase. */
            lead?: string;
            /** @description What to say in place of the map, while there is none. */
            noMap?: string;
            /** @description A word for each of the rules' own kinds of phase, by the last letter of its name. */
            phases?: {
                [key: string]: string;
            };
            /** @description What a click on the map does, if it gives no order. */
            prompt?: string;
            /** @description The game keeps a register of rules. */
            register?: boolean;
            /** @description The scripts of those rules. */
            sources?: components["schemas"]["Source"][];
        };
        Invitation: {
            token: string;
        };
        Item: Record<string, never>;
        Keyring: {
            tokens: string[];
        };
        Letter: {
            anonymous?: boolean;
            /** @description Anything unique. If the caller has sent this id before, the request succeeds and does nothing. */
            id?: string;
            /** @description Terms for the one seat that the message is to. */
            offer?: components["schemas"]["Terms"];
            /** @description The phase that it is meant for. If another is open, it is refused with 409. */
            phase?: string;
            /** @description It may be left out of a message with an offer. */
            text?: string;
            /** @description Seats, or GM. With none, it is public. */
            to?: string[];
        };
        Link: {
            /** @description Why it lost its seat. The GM may yet give the seat back, and then the token works again. */
            lost?: string;
            /**
             * @description Left out if the token does not work.
             * @enum {string}
             */
            role?: "invited" | "standby" | "player" | "gm";
            /** @description The seat that it plays, or has lost. */
            seat?: string;
        };
        Listing: {
            center: boolean;
            coasts: string[];
            home: string | null;
            id: string;
            name: string;
            type: string;
        };
        Lobby: {
            games: components["schemas"]["OpenGame"][];
            more: boolean;
        };
        Location: {
            /** @description Such as NC. */
            coast?: string;
            space: string;
        };
        MapList: {
            maps: components["schemas"]["OfferedMap"][];
            /**
             * Format: int64
             * @description How many files and folders the server has still to read, just after it has started.
             */
            pending: number;
        };
        Me: {
            /** @description The confirmed address. */
            email?: string;
            /** @description The soonest deadline first, and those that are over last. At most 200. */
            games: components["schemas"]["MyGame"][];
            hasPassword: boolean;
            /** @description The issuer and subject of each way to sign in through a provider. */
            identities?: string[];
            /** @description The names of the accounts that it has muted. */
            muted?: string[];
            name: string;
            notices: components["schemas"]["Notices"];
            /** @description An address to which a link has been mailed, and not yet followed. */
            unconfirmed?: string;
        };
        Menu: {
            /** @description The statements that end here. Several differ in a coast, a route or a type of unit. */
            choices?: components["schemas"]["Statement"][];
            /** @description Its name in a path: a space's id, an action, a rule's word, a seat or a number. */
            key: string;
            /** @description What to call it, where its key will not do. */
            label?: string;
            /** @description Its choices and steps are left out. Ask for its path to get them. */
            more?: boolean;
            /** @description A number follows. Any whole one may be asked for as the next step, besides those listed. */
            number?: boolean;
            phase: string;
            /** @description The space that a click on takes this step. */
            space?: string;
            /** @description The steps that can follow. */
            steps?: components["schemas"]["Step"][];
        };
        Message: {
            anonymous?: boolean;
            /** @description The id of the offer that it accepts, declines or withdraws. */
            closes?: string;
            /** @description Left out of an anonymous message, except for its sender. */
            from?: string;
            mine?: boolean;
            /** @description The reader has muted its sender, so its words are left out. */
            muted?: boolean;
            /**
             * Format: int64
             * @description Counts the messages that the reader can see, from 1.
             */
            number: number;
            /** @description The offer that it made, as that now stands. */
            offer?: components["schemas"]["Deal"];
            phase: string;
            /** Format: date-time */
            sent: string;
            text: string;
            /** @description public, anonymous, or the other seats in the conversation with commas between. */
            thread: string;
            to?: string[];
            unread?: boolean;
        };
        Muting: {
            muted: boolean;
        };
        MyGame: {
            /** @description The seat has a part in this phase, and has not said that it is ready. */
            awaited?: boolean;
            /** Format: date-time */
            deadline?: string;
            /** @description The seat is in civil disorder, which sending orders would end. */
            disorder?: boolean;
            heading: string;
            /**
             * @description Why the clock is not running.
             * @enum {string}
             */
            held?: "paused" | "gathering";
            id: string;
            name: string;
            over: boolean;
            /** @description What the seat has still to send. */
            owed?: string;
            phase: string;
            /** @description Empty for a standby. */
            seat: string;
            /** @description What the country is called, if its player has named it. */
            seatName?: string;
            variants: string[];
        };
        NewAddress: {
            /** @description Empty to have none. */
            email: string;
            /** @description The account's present password. One that has none must have signed in within 15 minutes. */
            password?: string;
        };
        NewGame: {
            /** @description Nobody is told who plays, not even the GM, until the game is over. It cannot be changed. */
            anonymous?: boolean;
            /**
             * @description The time of day at which deadlines fall.
             * @example 18:00
             */
            at?: string;
            /** @description A webhook that gets the public reports. Only the GM sees it. */
            channel?: string;
            /**
             * @description The length of a phase, such as 90m, 24h or 3d. Empty for no deadlines.
             * @example 24h
             */
            deadline?: string;
            /** @description Process as soon as all are ready; by default, true. */
            early?: boolean;
            /**
             * @description Who holds the other seats. By default player, or open if the game is listed or has no GM.
             * @enum {string}
             */
            fill?: "player" | "open" | "disorder" | "random" | "greedy" | "search" | "apprentice" | "journeyman" | "master";
            /** @description How long after a deadline to wait for a player who still owes something. */
            grace?: string;
            /**
             * Format: int64
             * @description After how many deadlines in a row with nothing from any person the game pauses; by default 5, and 0 for never.
             */
            idle?: number;
            /** @description The game is in the lobby while it has a free seat, and any account may take that. */
            listed?: boolean;
            /** @description An address for some seats that players hold. Each is mailed the position, and can play by replying. */
            mail?: {
                [key: string]: string;
            };
            /** @description The text of a designer's map, in Demiurge's own format. */
            map?: string;
            /** @description Instead of a map, the name of one of the operator's. */
            mapName?: string;
            /**
             * Format: int64
             * @description How many missed deadlines in a row lose a seat; by default 3, and 0 for no limit.
             */
            misses?: number;
            /** @description The game's title. */
            name?: string;
            /** @description One phase of a saved game, to start from. */
            position?: {
                [key: string]: unknown;
            };
            /**
             * @description By default, signed. With either, each sender chooses. Press to and from the GM is always allowed, and signed.
             * @enum {string}
             */
            press?: "signed" | "anonymous" | "either" | "none";
            /**
             * Format: int64
             * @description The percentage of deadlines that someone must have kept, to join from the lobby.
             */
            reliability?: number;
            /** @description How long before a deadline to send reminders; by default, a quarter of the phase. */
            reminder?: string;
            /**
             * @description The edition; by default, the variant's own.
             * @enum {string}
             */
            rules?: "1971" | "1982" | "2000" | "2023";
            /** @description Rules in force from the start. */
            scripts?: components["schemas"]["Script"][];
            /** @description Who holds each seat: player (its link is returned), open (the invitation deals it), disorder, or a bot: random, greedy, search, apprentice, journeyman or master. */
            seats?: {
                [key: string]: string;
            };
            seed?: string;
            /** @description The variant's settings. With gm false, there is no GM. */
            set?: {
                [key: string]: unknown;
            };
            /** @description The length of retreats, builds and the GM's own phase, if that differs. */
            short?: string;
            /**
             * @description When to start with bots in the seats that are still free. Empty to wait until it is full.
             * @example 2030-01-31T18:00:00Z
             */
            start?: string;
            /**
             * @description Who gets a lost seat: a standby (the default, and disorder until there is one), nobody, or a bot.
             * @enum {string}
             */
            then?: "standby" | "disorder" | "random" | "greedy" | "search" | "apprentice" | "journeyman" | "master";
            /**
             * @description One name, or several with commas between.
             * @example standard
             */
            variant?: string;
            /**
             * @description The time zone of that time; by default, UTC.
             * @example Europe/London
             */
            zone?: string;
        };
        NewPassword: {
            new: string;
            /** @description The account's present password. One that has none must have signed in within 15 minutes. */
            password?: string;
        };
        Note: {
            lines: string[];
            /**
             * @description Where a page shows it: in the register, or not at all. By default, beside the orders.
             * @enum {string}
             */
            shown?: "register" | "text";
            title: string;
        };
        Notices: {
            /** @description Send them to the account's confirmed address. */
            mail?: boolean;
            offers?: boolean;
            press?: boolean;
            receipts?: boolean;
            reminders?: boolean;
            results?: boolean;
            /** @description A Discord-compatible webhook. It gets the seats' secrets, so its channel should be private. */
            webhook?: string;
        };
        Offer: {
            /** @enum {string} */
            blank?: "space" | "number" | "year";
            /**
             * Format: int64
             * @description For a number or a year, its range.
             */
            least?: number;
            /** Format: int64 */
            most?: number;
            words?: string;
        };
        OfferedMap: {
            /** Format: int64 */
            centers: number;
            credit?: string;
            /** @description What a new game's mapName calls it. */
            name: string;
            /** @description What the map's file asks for that is not in force. */
            omitted?: string[];
            powers: string[];
            /**
             * Format: int64
             * @description Those that a unit can enter.
             */
            spaces: number;
            title?: string;
            /** Format: int64 */
            toWin: number;
        };
        OnFile: {
            /** @description The statements of standing, as data. */
            filed: components["schemas"]["Statement"][];
            standing: string[];
        };
        OpenGame: {
            anonymous?: boolean;
            /** @description The game is under way, so a free seat needs a replacement. */
            begun: boolean;
            /**
             * Format: int64
             * @description How many of those are held by bots.
             */
            bots: number;
            /** @description The length of a phase. Left out if there are no deadlines. */
            deadline?: string;
            /** @description Each seat sees only what is near it. */
            fog?: boolean;
            /**
             * Format: int64
             * @description How many seats are free.
             */
            free: number;
            freeSeats: string[];
            hasGM: boolean;
            heading: string;
            id: string;
            /** @description The caller's account has a place in it. */
            mine?: boolean;
            name: string;
            phase: string;
            /** @enum {string} */
            press: "signed" | "anonymous" | "either" | "none";
            /**
             * Format: int64
             * @description The percentage of deadlines that a player must have kept.
             */
            reliability?: number;
            /**
             * Format: int64
             * @description How many seats it has in all, besides the GM's.
             */
            seats: number;
            /** @description The length of retreats and builds, if that differs. */
            short?: string;
            /**
             * Format: date-time
             * @description When it starts with bots in the seats that are still free.
             */
            start?: string;
            variants: string[];
        };
        Option: {
            /** Format: int64 */
            default: number;
            help: string;
            key: string;
            /** Format: int64 */
            max: number;
            /** Format: int64 */
            min: number;
        };
        Options: {
            examples: string[];
            orders: {
                [key: string]: string[];
            };
            phase: string;
        };
        Outcome: {
            /**
             * @description Mail from a stranger or a program is ignored.
             * @enum {string}
             */
            fate: "taken" | "repeated" | "ignored";
        };
        Outline: {
            blocks: components["schemas"]["OutlineBlock"][];
            title: string;
        };
        OutlineBlock: {
            /** @description A script, which follows the items. */
            code?: string;
            heading?: string;
            items?: components["schemas"]["OutlineItem"][];
            /** Format: int64 */
            level?: number;
            rows?: string[][];
        };
        OutlineItem: {
            aside?: string;
            text: string;
        };
        Overview: {
            /**
             * @description What the game is waiting for.
             * @enum {string}
             */
            awaits?: "seats" | "resume" | "players" | "gm" | "deadline";
            /** @description The caller may make a sandbox. */
            canFork: boolean;
            /** Format: date-time */
            deadline?: string;
            /** @description It paused by itself, since no person was sending anything. Any player may resume it. */
            deserted?: boolean;
            /** @description Why not: for the GM, or for all if there is none. */
            fault?: string;
            /** @description The seats that the invitation can deal. */
            free: string[];
            /** @description What the GM has still to send, once that alone holds the game up. */
            gmOwes?: string;
            /**
             * Format: date-time
             * @description When the grace period ends. The phase stays open past its deadline only while something is owed.
             */
            graceUntil?: string;
            hasGM: boolean;
            heading: string;
            /**
             * @description Why the clock is not running.
             * @enum {string}
             */
            held?: "paused" | "gathering";
            id: string;
            /**
             * Format: int64
             * @description While the game is paused, the seconds that will be left when it resumes.
             */
            left?: number;
            /** @description The players' orders are locked, and the phase waits for the GM. */
            locked: boolean;
            log: components["schemas"]["Entry"][];
            over: boolean;
            /** @description The open phase. */
            phase: string;
            /**
             * @description What the caller is.
             * @enum {string}
             */
            role: "public" | "invited" | "standby" | "player" | "gm" | "operator";
            roster: components["schemas"]["Place"][];
            sandbox: boolean;
            /** @description Whose view this is. */
            seat?: string;
            /** @description Fog hides who has retreats or builds to make. Only the GM is told whether others are ready, or waited for. */
            secret?: boolean;
            settings: components["schemas"]["Settings"];
            /** @description The phase is due, but could not be processed. */
            stalled?: boolean;
            /** Format: int64 */
            standbys: number;
            /** @description What is wrong with the caller's mail address or webhook, and with the game's channel for whoever runs the game. */
            undelivered?: string[];
            variants: string[];
            /** @description The seats that have something to do and have not said that they are ready. */
            waitingFor: string[];
        };
        Page: {
            messages: components["schemas"]["Message"][];
            /** @description There are further messages after these. */
            more: boolean;
            /** @description The seat whose messages these are. If it changes, as when a standby is seated, so do their numbers. */
            reader?: string;
        };
        PagedProfile: {
            /** @description The operator has closed it, and alone can see it. */
            closed?: boolean;
            /**
             * Format: int64
             * @description How many they have had. An anonymous game's count only once it is over.
             */
            deadlines: number;
            /**
             * Format: int64
             * @description How unsure that is, as a standard deviation. A newcomer's is 200.
             */
            deviation: number;
            /**
             * Format: int64
             * @description How many rated games it rests on.
             */
            games: number;
            /** Format: date-time */
            joined: string;
            /**
             * Format: int64
             * @description How many of those they kept.
             */
            kept: number;
            /** @description There are earlier results. */
            more: boolean;
            name: string;
            /**
             * Format: int64
             * @description A newcomer's is 1500.
             */
            rating: number;
            /** @description The latest first. */
            results: components["schemas"]["GameResult"][];
        };
        Param: {
            help: string;
            name: string;
            /** @description Its value is one or more spaces, with commas between. */
            spaces?: boolean;
            value: string;
        };
        PersonalData: {
            account: components["schemas"]["Details"];
            /** @description Each game's orders and results are at its own export route. */
            games: components["schemas"]["PersonalGame"][];
            /** Format: date-time */
            made: string;
            profile: components["schemas"]["Profile"];
            sessions: components["schemas"]["Session"][];
        };
        PersonalGame: {
            contact: components["schemas"]["Contact"];
            /** @description The Discord user who plays the seat. */
            discord?: string;
            heading: string;
            id: string;
            /** @description Why the seat is no longer theirs. */
            lost?: string;
            muted?: string[];
            name: string;
            phase: string;
            /** @description All that the seat can read, for as long as it is theirs. */
            press?: components["schemas"]["Message"][];
            /** @description Empty for a standby. */
            seat: string;
            variants: string[];
        };
        Piece: {
            /** @description Such as NC. */
            coast?: string;
            dislodged?: boolean;
            /** @description What a rule's own type is called. */
            name?: string;
            seat: string;
            space: string;
            /** @description How a statement names it, such as F STP/NC. */
            text: string;
            /** @description A, F, or the letter of a rule's own type. */
            type: string;
            /** @description It is shown as an army until its first order. */
            undeclared?: boolean;
        };
        Place: {
            /** @description It is in civil disorder, but has a player who can be restored. */
            absent?: boolean;
            /** @description That name is an account's, which has a profile. */
            account?: boolean;
            /** @description What it had to send when the phase opened. */
            due?: string;
            /** @enum {string} */
            holder: "player" | "open" | "disorder" | "random" | "greedy" | "search" | "apprentice" | "journeyman" | "master";
            /** @description One more miss loses the seat: for itself and the GM only. */
            lastChance?: boolean;
            /**
             * Format: int64
             * @description Deadlines missed in a row: for itself and the GM only.
             */
            misses?: number;
            /** @description The caller has muted this seat. */
            muted?: boolean;
            /** @description What the country is called, if its player has named it. */
            name?: string;
            /** @description What it has still to send: for itself and the GM only. */
            owed?: string;
            /** @description Its player's name. In an anonymous game only that player sees it, until the end. */
            player?: string;
            ready: boolean;
            seat: string;
            /** @description For the players of a game with no GM: the seat is silent, and they can vote it open. */
            vote?: components["schemas"]["SeatVote"];
        };
        PlainWords: {
            text: string;
        };
        Profile: {
            /** @description The operator has closed it, and alone can see it. */
            closed?: boolean;
            /**
             * Format: int64
             * @description How many they have had. An anonymous game's count only once it is over.
             */
            deadlines: number;
            /**
             * Format: int64
             * @description How unsure that is, as a standard deviation. A newcomer's is 200.
             */
            deviation: number;
            /**
             * Format: int64
             * @description How many rated games it rests on.
             */
            games: number;
            /** Format: date-time */
            joined: string;
            /**
             * Format: int64
             * @description How many of those they kept.
             */
            kept: number;
            name: string;
            /**
             * Format: int64
             * @description A newcomer's is 1500.
             */
            rating: number;
            /** @description The latest first. */
            results: components["schemas"]["GameResult"][];
        };
        Proof: {
            /** @description The account's present password. One that has none must have signed in within 15 minutes. */
            password?: string;
        };
        Proposal: {
            clash?: string;
            /** Format: int64 */
            number: number;
            script?: string;
            source?: string;
            spent?: boolean;
            state: string;
            text: string;
        };
        Rated: {
            /**
             * Format: int64
             * @description How unsure that is, as a standard deviation. A newcomer's is 200.
             */
            deviation: number;
            /**
             * Format: int64
             * @description How many rated games it rests on.
             */
            games: number;
            name: string;
            /**
             * Format: int64
             * @description A newcomer's is 1500.
             */
            rating: number;
        };
        RatingList: {
            more: boolean;
            players: components["schemas"]["Rated"][];
        };
        Readiness: {
            /** @description Anything unique. If the caller has sent this id before, the request succeeds and does nothing. */
            id?: string;
            phase?: string;
            ready: boolean;
        };
        Receipt: {
            accepted: string[];
            announced?: string[];
            errors: components["schemas"]["Remark"][];
            /** @description The statements of standing, as data. */
            filed: components["schemas"]["Statement"][];
            phase: string;
            standing: string[];
            understood?: string[];
            warnings: components["schemas"]["Remark"][];
            withdrawn: string[];
        };
        Registration: {
            /** @description An address for resetting the password. It is mailed a link to confirm it. */
            email?: string;
            /** @description The token of a link or an invitation, unless the server is open. It can be the bearer token instead. */
            link?: string;
            /** @description Up to 40 letters, digits, spaces and _-.' It is public, and cannot be changed. */
            name: string;
            /** @description From 8 to 200 characters. */
            password?: string;
            /** @description Instead of a password: the ticket from signing in through the provider. */
            ticket?: string;
        };
        Remark: {
            /** Format: int64 */
            line: number;
            message: string;
            text: string;
        };
        Replacement: {
            /**
             * @description For player, an absent player is restored. If there is none, a new token is returned.
             * @enum {string}
             */
            holder: "player" | "open" | "disorder" | "random" | "greedy" | "search" | "apprentice" | "journeyman" | "master";
            /** @description For player: the address of a new player, who is mailed the position and can play by replying. */
            mail?: string;
            /** @description For player: make a new token even if the seat has an absent player. */
            newLink?: boolean;
        };
        Reply: {
            /**
             * @description Its receiver accepts or declines it, and its sender may withdraw it.
             * @enum {string}
             */
            state: "accepted" | "declined" | "withdrawn";
            /** @description Words to go with that. */
            text?: string;
        };
        Reset: {
            password: string;
            ticket: string;
        };
        Return: {
            code: string;
            secret: string;
        };
        Rule: {
            description: string;
            /** @description It can only be in force from the start of a game. */
            fromStart?: boolean;
            name: string;
            params: components["schemas"]["Param"][];
            source: string;
        };
        Scores: {
            /** @description Equal parts for all who share the game. */
            "draw-size": {
                [key: string]: number;
            };
            /** @description Parts by the squares of their centres. */
            "sum-of-squares": {
                [key: string]: number;
            };
        };
        Script: {
            name: string;
            params?: {
                [key: string]: unknown;
            };
            source?: string;
        };
        SeatSummary: {
            name: string;
            role: string;
        };
        SeatVote: {
            /** Format: int64 */
            for: number;
            /** @description The caller has voted for it. */
            mine?: boolean;
            /**
             * Format: int64
             * @description More than half of the other players who are still playing.
             */
            needed: number;
        };
        Seated: {
            /** @description The seat's player is back from civil disorder with the link that they had, so there is no new token. */
            restored?: boolean;
            /** @description Empty for a standby. */
            seat?: string;
            /** @description The new player's token. It cannot be read again. */
            token?: string;
        };
        Session: {
            /** Format: date-time */
            created: string;
            /** @description It is the caller's. */
            current?: boolean;
            /** @description The User-Agent that it signed in with. */
            device: string;
            id: string;
            /**
             * Format: date-time
             * @description When it was last used, to within an hour.
             */
            used: string;
        };
        SessionList: {
            sessions: components["schemas"]["Session"][];
        };
        Settings: {
            /** @description Nobody is told who plays, not even the GM, until the game is over. It cannot be changed. */
            anonymous?: boolean;
            /**
             * @description The time of day at which deadlines fall.
             * @example 18:00
             */
            at?: string;
            /** @description A webhook that gets the public reports. Only the GM sees it. */
            channel?: string;
            /**
             * @description The length of a phase, such as 90m, 24h or 3d. Empty for no deadlines.
             * @example 24h
             */
            deadline?: string;
            /** @description Process as soon as all are ready; by default, true. */
            early?: boolean;
            /** @description How long after a deadline to wait for a player who still owes something. */
            grace?: string;
            /**
             * Format: int64
             * @description After how many deadlines in a row with nothing from any person the game pauses; by default 5, and 0 for never.
             */
            idle?: number;
            /** @description The game is in the lobby while it has a free seat, and any account may take that. */
            listed?: boolean;
            /**
             * Format: int64
             * @description How many missed deadlines in a row lose a seat; by default 3, and 0 for no limit.
             */
            misses?: number;
            /** @description The game's title. */
            name?: string;
            /**
             * @description By default, signed. With either, each sender chooses. Press to and from the GM is always allowed, and signed.
             * @enum {string}
             */
            press?: "signed" | "anonymous" | "either" | "none";
            /**
             * Format: int64
             * @description The percentage of deadlines that someone must have kept, to join from the lobby.
             */
            reliability?: number;
            /** @description How long before a deadline to send reminders; by default, a quarter of the phase. */
            reminder?: string;
            /** @description The length of retreats, builds and the GM's own phase, if that differs. */
            short?: string;
            /**
             * @description When to start with bots in the seats that are still free. Empty to wait until it is full.
             * @example 2030-01-31T18:00:00Z
             */
            start?: string;
            /**
             * @description Who gets a lost seat: a standby (the default, and disorder until there is one), nobody, or a bot.
             * @enum {string}
             */
            then?: "standby" | "disorder" | "random" | "greedy" | "search" | "apprentice" | "journeyman" | "master";
            /**
             * @description The time zone of that time; by default, UTC.
             * @example Europe/London
             */
            zone?: string;
        };
        Setup: {
            /** @description The text of a designer's map, in Demiurge's own format. */
            map?: string;
            /** @description Instead of a map, the name of one of the operator's. */
            mapName?: string;
            /** @description One phase of a saved game, to start from. */
            position?: {
                [key: string]: unknown;
            };
            /**
             * @description The edition; by default, the variant's own.
             * @enum {string}
             */
            rules?: "1971" | "1982" | "2000" | "2023";
            /** @description Rules in force from the start. */
            scripts?: components["schemas"]["Script"][];
            seed?: string;
            /** @description The variant's settings. With gm false, there is no GM. */
            set?: {
                [key: string]: unknown;
            };
            /**
             * @description One name, or several with commas between.
             * @example standard
             */
            variant?: string;
        };
        Sharer: {
            /** @description The name of the account that held it. */
            account?: string;
            bot?: boolean;
            /** @description What the country is called, if its player has named it. */
            name?: string;
            seat: string;
        };
        SignedIn: {
            name: string;
            /** @description A bearer token for every route. It cannot be read again. */
            token: string;
        };
        Source: {
            rule: string;
            text: string;
        };
        SquareSpace: {
            id: string;
            name: string;
            navigable: boolean;
            /** @description Its neighbours, clockwise, with N, E, S and W for the edges. Each ring after the first is round an enclave. */
            rings: string[][];
            /** @enum {string} */
            terrain: "land" | "sea" | "wall";
        };
        SquareUnit: {
            /** @enum {string} */
            kind: "A" | "F";
            /** @description A sea that the fleet's coast is on. */
            sea?: string;
            space: string;
        };
        StalledGame: {
            heading: string;
            id: string;
            listed: boolean;
            name: string;
            phase: string;
            variants: string[];
            why: string;
        };
        StalledList: {
            games: components["schemas"]["StalledGame"][];
            more: boolean;
        };
        Statement: {
            /** @description hold, move, support, convoy, retreat, disband, build, waive, or a rule's own word. */
            action?: string;
            /** @description It has several lines, and is submitted by itself. */
            document?: boolean;
            /** @description Its other parts, by name. */
            fields?: {
                [key: string]: string;
            };
            /** @description Which one of its kind it is: for an order, the unit's space. */
            key?: string;
            /** @description Such as order, draw or vote. */
            kind: string;
            /** @description Its kind and key. A statement replaces any other with the same subject. Empty for a waive that is offered, since waives add up. */
            subject: string;
            /** @description The unit supported, convoyed or aimed at. */
            target?: components["schemas"]["Unit"];
            /** @description What to submit. */
            text: string;
            /** @description Where the unit or its target is going, or the space aimed at. */
            to?: components["schemas"]["Location"];
            /** @description The unit ordered, or to be built. */
            unit?: components["schemas"]["Unit"];
            /** @description The move is by convoy. */
            via?: boolean;
        };
        Step: {
            /** @description The statements that end here. Several differ in a coast, a route or a type of unit. */
            choices?: components["schemas"]["Statement"][];
            /** @description Its name in a path: a space's id, an action, a rule's word, a seat or a number. */
            key: string;
            /** @description What to call it, where its key will not do. */
            label?: string;
            /** @description Its choices and steps are left out. Ask for its path to get them. */
            more?: boolean;
            /** @description A number follows. Any whole one may be asked for as the next step, besides those listed. */
            number?: boolean;
            /** @description The space that a click on takes this step. */
            space?: string;
            /** @description The steps that can follow. */
            steps?: components["schemas"]["Step"][];
        };
        StockSquare: {
            name: string;
            text: string;
        };
        Submission: {
            /** @description The phase that they are meant for. If another is open, they are refused with 409. */
            phase?: string;
            /** @description Also say whether the seat is ready, unless a statement is refused. */
            ready?: boolean;
            /** @description Withdraw whatever is on file and not repeated. */
            replace?: boolean;
            /** @description Statements, as on the command line. */
            text: string;
        };
        Terms: {
            /** @description For attack: the seat to attack. */
            against?: string;
            /** @description For draw: who would share it, if not all the survivors. */
            drawn?: string[];
            /** @enum {string} */
            kind: "peace" | "dmz" | "support" | "attack" | "vote" | "draw";
            /** @description For support: the order, by a unit of either side for one of the other's. */
            order?: string;
            /**
             * Format: int64
             * @description For vote: the proposal's number.
             */
            proposal?: number;
            /** @description For dmz: the space that both stay out of. */
            space?: string;
            /** @description For vote: yes or no. */
            vote?: string;
        };
        Trial: {
            /** Format: int64 */
            games: number;
            /** Format: int64 */
            phases: number;
            warnings: string[];
        };
        Trouble: {
            reason: string;
            /** @description No more are sent there until it is saved again. */
            stopped?: boolean;
        };
        Turned: {
            /** @description The GM's edits that an undo took back. */
            dropped?: string[];
            /** @description The phase that is open now. */
            phase: string;
        };
        Undoing: {
            /** @description Only take back the GM's edits to the open phase. */
            edits?: boolean;
            /** @description Anything unique. If the caller has sent this id before, the request succeeds and does nothing. */
            id?: string;
            /** @description The open phase, so that a request sent twice acts once. */
            phase: string;
        };
        Unit: {
            /** @description Such as NC. */
            coast?: string;
            /** @description What a rule's own type is called. */
            name?: string;
            space: string;
            /** @description A, F, or the letter of a rule's own type. */
            type: string;
        };
        Variant: {
            author: string;
            /** @description The page of the manual that has its rules. */
            manual: string;
            name: string;
            /** @description The seat to give someone who is trying it against bots. */
            newcomer?: string;
            /** @description It cannot be played on a designer's map. */
            ownMap?: boolean;
            /** @description Why to play it, for a newcomer. */
            pitch?: string;
            /**
             * Format: int64
             * @description Its place among the variants that the pages offer, from 1. One with no rank is part of another.
             */
            rank?: number;
            settings: components["schemas"]["Option"][];
            /** @description Its players each draw a square of the map. */
            squares?: boolean;
            /** @description It can be added to any other variant. */
            stacks?: boolean;
            summary: string;
            title: string;
        };
        Verified: {
            /** Format: int64 */
            phases: number;
        };
        Withdrawal: {
            /** @description As in a statement on file. */
            subject: string;
            /** @description For a waive, or a build or removal sent ahead: its words, by which it is found. */
            text?: string;
        };
        Year: {
            centers: {
                [key: string]: number;
            };
            phase: string;
            /** Format: int64 */
            year: number;
        };
        YearList: {
            /** @description The first is the opening, and the last is the present. */
            years: components["schemas"]["Year"][];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type About = components['schemas']['About'];
export type AboutMap = components['schemas']['AboutMap'];
export type Adjacency = components['schemas']['Adjacency'];
export type Application = components['schemas']['Application'];
export type Arrival = components['schemas']['Arrival'];
export type Ballot = components['schemas']['Ballot'];
export type Bookmark = components['schemas']['Bookmark'];
export type BotsReceipt = components['schemas']['BotsReceipt'];
export type Builds = components['schemas']['Builds'];
export type Change = components['schemas']['Change'];
export type ChangeReceipt = components['schemas']['ChangeReceipt'];
export type CheckedLinks = components['schemas']['CheckedLinks'];
export type CheckedSquare = components['schemas']['CheckedSquare'];
export type Claim = components['schemas']['Claim'];
export type Closing = components['schemas']['Closing'];
export type Closure = components['schemas']['Closure'];
export type Composition = components['schemas']['Composition'];
export type Confirmation = components['schemas']['Confirmation'];
export type Contact = components['schemas']['Contact'];
export type ConvertedMap = components['schemas']['ConvertedMap'];
export type Counter = components['schemas']['Counter'];
export type Created = components['schemas']['Created'];
export type Credentials = components['schemas']['Credentials'];
export type Deal = components['schemas']['Deal'];
export type Deals = components['schemas']['Deals'];
export type Dealt = components['schemas']['Dealt'];
export type Departure = components['schemas']['Departure'];
export type Details = components['schemas']['Details'];
export type Draft = components['schemas']['Draft'];
export type Entry = components['schemas']['Entry'];
export type ErrorDetail = components['schemas']['ErrorDetail'];
export type ErrorModel = components['schemas']['ErrorModel'];
export type Extension = components['schemas']['Extension'];
export type Finding = components['schemas']['Finding'];
export type FinishedGame = components['schemas']['FinishedGame'];
export type FinishedList = components['schemas']['FinishedList'];
export type Forgotten = components['schemas']['Forgotten'];
export type Form = components['schemas']['Form'];
export type Full = components['schemas']['Full'];
export type FullPhase = components['schemas']['FullPhase'];
export type FullState = components['schemas']['FullState'];
export type Game = components['schemas']['Game'];
export type GameList = components['schemas']['GameList'];
export type GameResult = components['schemas']['GameResult'];
export type Health = components['schemas']['Health'];
export type Hints = components['schemas']['Hints'];
export type Invitation = components['schemas']['Invitation'];
export type Item = components['schemas']['Item'];
export type Keyring = components['schemas']['Keyring'];
export type Letter = components['schemas']['Letter'];
export type Link = components['schemas']['Link'];
export type Listing = components['schemas']['Listing'];
export type Lobby = components['schemas']['Lobby'];
export type Location = components['schemas']['Location'];
export type MapList = components['schemas']['MapList'];
export type Me = components['schemas']['Me'];
export type Menu = components['schemas']['Menu'];
export type Message = components['schemas']['Message'];
export type Muting = components['schemas']['Muting'];
export type MyGame = components['schemas']['MyGame'];
export type NewAddress = components['schemas']['NewAddress'];
export type NewGame = components['schemas']['NewGame'];
export type NewPassword = components['schemas']['NewPassword'];
export type Note = components['schemas']['Note'];
export type Notices = components['schemas']['Notices'];
export type Offer = components['schemas']['Offer'];
export type OfferedMap = components['schemas']['OfferedMap'];
export type OnFile = components['schemas']['OnFile'];
export type OpenGame = components['schemas']['OpenGame'];
export type Option = components['schemas']['Option'];
export type Options = components['schemas']['Options'];
export type Outcome = components['schemas']['Outcome'];
export type Outline = components['schemas']['Outline'];
export type OutlineBlock = components['schemas']['OutlineBlock'];
export type OutlineItem = components['schemas']['OutlineItem'];
export type Overview = components['schemas']['Overview'];
export type Page = components['schemas']['Page'];
export type PagedProfile = components['schemas']['PagedProfile'];
export type Param = components['schemas']['Param'];
export type PersonalData = components['schemas']['PersonalData'];
export type PersonalGame = components['schemas']['PersonalGame'];
export type Piece = components['schemas']['Piece'];
export type Place = components['schemas']['Place'];
export type PlainWords = components['schemas']['PlainWords'];
export type Profile = components['schemas']['Profile'];
export type Proof = components['schemas']['Proof'];
export type Proposal = components['schemas']['Proposal'];
export type Rated = components['schemas']['Rated'];
export type RatingList = components['schemas']['RatingList'];
export type Readiness = components['schemas']['Readiness'];
export type Receipt = components['schemas']['Receipt'];
export type Registration = components['schemas']['Registration'];
export type Remark = components['schemas']['Remark'];
export type Replacement = components['schemas']['Replacement'];
export type Reply = components['schemas']['Reply'];
export type Reset = components['schemas']['Reset'];
export type Return = components['schemas']['Return'];
export type Rule = components['schemas']['Rule'];
export type Scores = components['schemas']['Scores'];
export type Script = components['schemas']['Script'];
export type SeatSummary = components['schemas']['SeatSummary'];
export type SeatVote = components['schemas']['SeatVote'];
export type Seated = components['schemas']['Seated'];
export type Session = components['schemas']['Session'];
export type SessionList = components['schemas']['SessionList'];
export type Settings = components['schemas']['Settings'];
export type Setup = components['schemas']['Setup'];
export type Sharer = components['schemas']['Sharer'];
export type SignedIn = components['schemas']['SignedIn'];
export type Source = components['schemas']['Source'];
export type SquareSpace = components['schemas']['SquareSpace'];
export type SquareUnit = components['schemas']['SquareUnit'];
export type StalledGame = components['schemas']['StalledGame'];
export type StalledList = components['schemas']['StalledList'];
export type Statement = components['schemas']['Statement'];
export type Step = components['schemas']['Step'];
export type StockSquare = components['schemas']['StockSquare'];
export type Submission = components['schemas']['Submission'];
export type Terms = components['schemas']['Terms'];
export type Trial = components['schemas']['Trial'];
export type Trouble = components['schemas']['Trouble'];
export type Turned = components['schemas']['Turned'];
export type Undoing = components['schemas']['Undoing'];
export type Unit = components['schemas']['Unit'];
export type Variant = components['schemas']['Variant'];
export type Verified = components['schemas']['Verified'];
export type Withdrawal = components['schemas']['Withdrawal'];
export type Year = components['schemas']['Year'];
export type YearList = components['schemas']['YearList'];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
