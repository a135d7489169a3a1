title: Guild rules
short: Guild
