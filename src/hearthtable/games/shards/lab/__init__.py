"""The lab's studies of Jewel Shards. `studies` lists them."""
