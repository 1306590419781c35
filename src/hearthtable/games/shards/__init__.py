"""Jewel Shards. `game` lists its commands and view sections, and `state` what is stored.

content     the playbooks and numbers, as data      abilities   carrying that data out
rolls       building and accepting a roll           moves       what each accepted move does
harm        hits, damage and death                  story       Aspects and Relationships
gm          the Demon Lord's commands               campaign    sessions, the builder, the map
views       what each seat is shown                 homebrew    a table's own content files
lab         studies of balance
"""
