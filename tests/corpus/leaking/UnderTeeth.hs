-- Batches come and go, and a little of each stays in a log.
-- Cause: Logged|UnderTeeth.hs
import Data.List (foldl', sort)
import Work

data Log = Empty | Logged !Int !Log

size :: Log -> Int
size = go 0 where go n Empty = n
                  go n (Logged _ rest) = n `seq` go (n + 1) rest

main :: IO ()
main = print (size (foldl' batch Empty [1 .. 40]))
  where
    batch sofar b = foldl' (flip Logged) sofar
                      (take 10000 (sort [work 4 i * hash i | i <- [b * 30000 .. b * 30000 + 25000]]))
