-- Three phases, each with a structure of its own.
import Data.List (foldl')
import qualified Data.IntMap.Strict as IntMap
import qualified Data.Sequence as Seq
import qualified Data.Set as Set
import Work

main :: IO ()
main = do
  print (Set.size (Set.fromList [hash i + work 12 i | i <- [1 .. 100000]]))
  print (IntMap.size (IntMap.fromList [(hash i, work 12 i) | i <- [1 .. 160000]]))
  print (length (foldl' (\s i -> (s Seq.|>) $! work 8 i) Seq.empty [1 .. 200000]))
