-- A cache fills through the first half of the run, and then evicts.
import Data.List (foldl')
import qualified Data.Map.Strict as Map
import Work

main :: IO ()
main = print (Map.size (foldl' visit Map.empty [1 .. 200000]))
  where
    visit cache i = Map.insert i (work 25 i)
                      (if Map.size cache >= 100000 then Map.deleteMin cache else cache)
